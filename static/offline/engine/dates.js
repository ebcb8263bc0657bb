// Arithmetic on dates that are written `2026-03-02` and belong to no time zone.

const DAY_MS = 86_400_000;

/** @param {string} from @param {string} to */
export function countDays(from, to) {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** Monday is 0. @param {string} date */
export function findWeekday(date) {
  return (new Date(date).getUTCDay() + 6) % 7;
}

/** @param {string} date @param {number} days */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}
