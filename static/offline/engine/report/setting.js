// The trail's lines for steps 1 to 4. The tables choose the sentences, and this counts for them.

import { findFeltRange, formatTemperature, formatWind } from "../climate.js";
import { phrase, render, STEPS, writeLine } from "../language.js";
import { round } from "../order.js";

/** @param {Engine.Day} day @returns {TrailLine[]} */
export function writeRejections({ book, request, rejections, pieces }) {
  return [...rejections].flatMap(([id, rejection]) =>
    book
      .ask("setting.word_rejection", {
        rejection,
        request,
        reason: wordReason(book, rejection.reason),
      })
      .map((/** @type {Engine.Verdict} */ each) =>
        writeLine(book, each, STEPS.filter, [/** @type {Piece} */ (pieces.get(id))]),
      ),
  );
}

/** @param {Engine.Book} book @param {string} reason */
function wordReason(book, reason) {
  const isKnown = book.figures.rejections.REASONS.includes(reason);
  return isKnown ? render(book, phrase(`rejection.${reason}`)) : reason;
}

/** @param {Engine.Fitting} fitting */
export function writeOpening({ day, pool }) {
  const { book, request } = day;
  const { units } = request.profile;
  const { weather } = day.climate;
  const [low, high] = findFeltRange(weather).map((each) => formatTemperature(each, units));
  const closet = [...day.pieces.values()];
  /** @type {[number, Engine.Verdict[]][]} */
  const said = [
    [
      STEPS.occasion,
      [
        ...book.ask("purpose.word_purpose", { purpose: day.purpose }),
        ...day.purpose.wishes.map((wish) => book.ask("purpose.word_wish", { wish })),
      ],
    ],
    [
      STEPS.profile,
      book.ask("setting.word_profile", {
        day,
        needs: day.fit.comfort_needs.map((need) => phrase(`comfort.${need}`)),
      }),
    ],
    [
      STEPS.weather,
      book.ask("setting.word_weather", {
        day,
        low,
        high,
        chance: round(weather.precip_chance_pct ?? 0),
        wind: formatWind(book, weather.wind_mph ?? 0, units),
      }),
    ],
    [
      STEPS.filter,
      book.ask("setting.word_filters", {
        day,
        ready: closet.length - pool.objections.size,
        owned: closet.length,
        washing: closet.filter((each) => each.availability === "in_laundry").length,
        waiting: closet.filter((each) => each.awaits_review).length,
        private: closet.filter((each) => each.kind.traits.includes("private")).length,
      }),
    ],
  ];
  return said.flatMap(([step, verdicts]) => verdicts.map((each) => writeLine(book, each, step)));
}
