// Step 3: turns the weather into the few bands that the rules look at.

import { derive } from "./book.js";
import { round } from "./order.js";
import { splitWords } from "./words.js";

/** @param {Engine.Book} book @param {DressingRequest} request @returns {Engine.Climate} */
export function readClimate(book, { weather, profile }, isHome = false, shiftF = 0) {
  const figures = book.figures.climate;
  const outside = findFeltRange(weather).map(
    (felt) => felt + figures.PERSONAL_SHIFT_F[String(profile.runs)],
  );
  const [low, high] = outside.map(
    (felt) => (isHome ? Math.max(felt, figures.HOME_FROM_F) : felt) + shiftF,
  );
  const middle = (low + high) / 2;
  const band = countEdges(figures.BAND_EDGES_F, middle);
  const sky = splitWords(weather.condition);
  const says = (/** @type {string[]} */ words) => sky.some((word) => words.includes(word));
  const chance = weather.precip_chance_pct;
  const isWet =
    chance === null
      ? says(figures.WET_WORDS) || says(figures.SNOW_WORDS)
      : chance > figures.RAIN_LIKELY_ABOVE_PCT;
  const isBright = says(figures.SUN_WORDS) || (figures.BANDS[band] === "hot" && !sky.length);
  return derive(book, "Climate", {
    weather,
    low_f: low,
    band,
    low_band: countEdges(figures.BAND_EDGES_F, low),
    feel: countEdges(figures.BAND_EDGES_F, (outside[0] + outside[1]) / 2),
    season: figures.SEASONS[countEdges(figures.SEASON_EDGES_F, middle)],
    is_home: isHome,
    is_frosty: !isHome && outside[0] < figures.FROST_BELOW_F,
    is_wet: isWet && !isHome,
    is_showery: (chance ?? 0) > figures.RAIN_POSSIBLE_ABOVE_PCT,
    is_snowy: says(figures.SNOW_WORDS) && !isHome,
    is_blowing: (weather.wind_mph ?? 0) > figures.NO_UMBRELLA_ABOVE_MPH,
    is_sunny: isBright && !isWet && !isHome,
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
