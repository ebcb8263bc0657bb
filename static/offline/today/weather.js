// The weather that the outfit is for, how old that forecast is, and the sheet to overrule it.

import { findAll } from "../../site/dom.js";
import { fill, say } from "../app/fill.js";
import { findFelt, findFeltRange, formatTemperature } from "../engine/climate.js";
import { label } from "../engine/language.js";
import { drawIcon } from "./parts.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS_MS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** What the page's template takes. @param {DeviceView} view @param {Dressed} dressed @returns {Filling} */
export function describeWeather({ tables, records }, { request, result }) {
  const { weather, needs_weather_pick: isUnknown } = result;
  const degrees = (/** @type {number} */ each) => formatTemperature(each, request.profile.units);
  const sky = findAll("#skies [data-condition]", HTMLElement).find(
    (each) => each.dataset.condition === weather.condition,
  );
  const [low, high] = findFeltRange(weather).map(degrees);
  const icon = sky?.dataset.icon ?? "thermometer";
  const isWindy =
    (weather.wind_mph ?? 0) > tables.figures.climate.WINDY_ABOVE_MPH &&
    !["rain", "snow"].includes(icon);
  const fetchedAt = weather.source === "forecast" && records.outlook?.forecast_at;
  return {
    isUnknown,
    weatherIcon: [drawIcon(isWindy ? "wind" : icon)],
    felt: (weather.source === "seasonal" ? "≈" : "") + degrees(findFelt(weather)),
    weatherLine: [
      sky && `${sky.textContent}.`,
      low !== high && say("range", { low, high }),
      say("advice", { advice: result.layer_advice.toLowerCase() }),
      weather.source === "seasonal" && say("estimate"),
      fetchedAt && say("age", { ago: formatAge(Date.now() - Date.parse(fetchedAt)) }),
    ]
      .filter(Boolean)
      .join(" "),
    isForecast: weather.source === "forecast",
  };
}

/** @param {DeviceTables} tables @param {Dressed} dressed */
export function drawWeatherSheet(tables, { request, result }) {
  /** @type {[string, DressingWeather][]} */
  const choices = Object.entries(tables.figures.weather.PICKS);
  const picks = choices.map(([pick, weather]) =>
    fill("pick", {
      pick,
      name: `${label(pick)} · ${formatTemperature(weather.temp_f, request.profile.units)}`,
      pressed: String(weather === result.weather),
    }),
  );
  return fill("weather-sheet", { picks, isPicked: result.weather.source === "given" });
}

/** Rounded down. A clock that runs behind the server's gives the least age. @param {number} ms */
function formatAge(ms) {
  const [unit, length] = UNITS_MS.find(([, each]) => ms >= each) ?? UNITS_MS[UNITS_MS.length - 1];
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
  return format.format(-Math.max(1, Math.floor(ms / length)), unit);
}
