// Reads and writes the query string that says which outfit is meant, as the server's Today does.

import { addDays, countDays } from "../engine/dates.js";
import { listOnce } from "../engine/order.js";

/** A date that cannot be meant gives way to today. @param {DeviceTables} tables @param {URLSearchParams} query @param {string} today @returns {Ask} */
export function readAsk(tables, query, today) {
  const { MAX_SENTENCE_LENGTH, MAX_PINS, REACH_DAYS } = tables.figures.asking;
  const read = (/** @type {string} */ name) =>
    (query.get(name) ?? "").trim().slice(0, MAX_SENTENCE_LENGTH);
  const date = read("date");
  const isDate = Math.abs(countDays(today, date)) <= REACH_DAYS && addDays(date, 0) === date;
  return {
    on: isDate ? date : today,
    occasion: read("occasion"),
    sentence: read("sentence"),
    event_id: read("event"),
    pinned_ids: listOnce(query.getAll("pin").map((id) => id.toLowerCase())).slice(0, MAX_PINS),
  };
}

/** The address of Today for the same ask, with some of it changed. @param {Dressed} dressed @param {Partial<Ask>} changes */
export function writeAsk({ ask, today }, changes) {
  const { on, occasion, sentence, event_id, pinned_ids } = { ...ask, ...changes };
  const entries = [
    ...Object.entries({ date: on === today ? "" : on, occasion, sentence, event: event_id }),
    ...pinned_ids.map((id) => ["pin", id]),
  ].filter(([, value]) => value);
  return entries.length ? `/?${new URLSearchParams(entries)}` : "/";
}
