// The trail's lines for steps 1 to 4. The tables choose the sentences, and this counts for them.

import { findFeltRange, formatTemperature, formatWind } from "../climate.js";
import { countWords, joinWords, label, STEPS, writeLine } from "../language.js";
import { listOnce, round } from "../order.js";

/** @param {Engine.Day} day @returns {TrailLine[]} */
export function writeRejections({ book, request, rejections, pieces }) {
  return [...rejections].flatMap(([id, rejection]) =>
    book
      .ask("setting.word_rejection", { rejection, request })
      .map((/** @type {Engine.Verdict} */ each) =>
        writeLine(book, each, STEPS.filter, [/** @type {Piece} */ (pieces.get(id))]),
      ),
  );
}

/** @param {Engine.Fitting} fitting */
export function writeOpening({ day, pool }) {
  const { book, request } = day;
  const { units } = request.profile;
  const { weather, layer_advice } = day.climate;
  const closet = [...day.pieces.values()];
  /** @type {[number, Engine.Verdict[]][]} */
  const said = [
    [STEPS.occasion, [day.purpose.verdict]],
    [
      STEPS.profile,
      book.ask("setting.word_profile", {
        day,
        needs: joinWords(day.fit.comfort_needs.map((need) => label(need).toLowerCase())),
      }),
    ],
    [
      STEPS.weather,
      book.ask("setting.word_weather", {
        day,
        felt: listOnce(findFeltRange(weather).map((each) => formatTemperature(each, units))).join(
          " to ",
        ),
        advice: layer_advice.toLowerCase(),
        chance: round(weather.precip_chance_pct ?? 0),
        wind: formatWind(book, weather.wind_mph ?? 0, units),
      }),
    ],
    [
      STEPS.filter,
      book.ask("setting.word_filters", {
        day,
        ready: closet.length - pool.objections.size,
        owned: countWords(closet.length, "piece"),
        washing: closet.filter((each) => each.availability === "in_laundry").length,
        waiting: closet.filter((each) => each.awaits_review).length,
        private: closet.filter((each) => each.traits.includes("private")).length,
      }),
    ],
  ];
  return said.flatMap(([step, verdicts]) => verdicts.map((each) => writeLine(book, each, step)));
}
