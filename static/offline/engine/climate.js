// Step 3: turns the weather into the few bands that the rules look at.

import { derive } from "./book.js";
import { round } from "./order.js";
import { splitWords } from "./words.js";

/** @param {Engine.Book} book @param {DressingRequest} request @returns {Engine.Climate} */
export function readClimate(book, { weather, profile }) {
  const figures = book.figures.climate;
  const shift = figures.PERSONAL_SHIFT_F[String(profile.runs)];
  const [low, high] = findFeltRange(weather).map((felt) => felt + shift);
  const middle = (low + high) / 2;
  const band = countEdges(figures.BAND_EDGES_F, middle);
  const sky = splitWords(weather.condition);
  const says = (/** @type {string[]} */ words) => sky.some((word) => words.includes(word));
  const chance = weather.precip_chance_pct;
  const isWet =
    chance === null
      ? says(figures.WET_WORDS) || says(figures.SNOW_WORDS)
      : chance > figures.RAIN_LIKELY_ABOVE_PCT;
  return derive(book, "Climate", {
    weather,
    low_f: low,
    band,
    low_band: countEdges(figures.BAND_EDGES_F, low),
    season: figures.SEASONS[countEdges(figures.SEASON_EDGES_F, middle)],
    is_wet: isWet,
    is_snowy: says(figures.SNOW_WORDS),
    is_sunny: !isWet && (says(figures.SUN_WORDS) || (figures.BANDS[band] === "hot" && !sky.length)),
    is_sweltering: middle >= figures.SWELTERING_FROM_F,
  });
}

/** @param {DressingWeather} weather */
export function findFelt(weather) {
  return weather.feels_like_f ?? weather.temp_f;
}

/** @param {DressingWeather} weather */
export function findFeltRange(weather) {
  return [weather.felt_low_f ?? findFelt(weather), weather.felt_high_f ?? findFelt(weather)];
}

/** @param {number} fahrenheit @param {string} units */
export function formatTemperature(fahrenheit, units) {
  return units === "metric" ? `${round((fahrenheit - 32) / 1.8)}°C` : `${round(fahrenheit)}°F`;
}

/** @param {Engine.Book} book @param {number} mph @param {string} units */
export function formatWind(book, mph, units) {
  return units === "metric"
    ? `${round(mph * book.figures.weather.KMH_PER_MPH)} km/h`
    : `${round(mph)} mph`;
}

/** @param {number[]} edges @param {number} value */
function countEdges(edges, value) {
  return edges.filter((edge) => edge <= value).length;
}
