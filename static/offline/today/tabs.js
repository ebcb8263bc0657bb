// The day's own outfits in the order that they are worn, and the other occasions.

import { writeAsk } from "../dressing/asking.js";
import { chooseEngagement } from "../dressing/dressed.js";
import { label } from "../engine/language.js";
import { sortBy } from "../engine/order.js";

/** `next` is the day's outfit after the one on show. @param {DeviceTables} tables @param {Dressed} dressed */
export function listTabs(tables, dressed) {
  const { ask, engagements, result } = dressed;
  const current = ask.occasion || ask.sentence ? null : chooseEngagement(engagements, ask).event_id;

  /** @param {string} occasion @returns {TodayTab} */
  const forOccasion = (occasion) => ({
    label: label(occasion),
    icon: occasion,
    href: writeAsk(dressed, { occasion, event_id: "", sentence: "" }),
    isCurrent: !current && occasion === result.occasion,
  });

  /** @param {DayEngagement} engagement @returns {TodayTab} */
  const forEngagement = ({ event_id, event, occasion }) =>
    event_id && event
      ? {
          label: [event.time && formatTime(event.time), event.title].filter(Boolean).join(" "),
          icon: "calendar",
          href: writeAsk(dressed, { event_id, occasion: "", sentence: "" }),
          isCurrent: event_id === current,
        }
      : forOccasion(occasion);

  const own = engagements.some((each) => each.event_id) ? engagements : [];
  const byClock = sortBy(own, (each) => each.event?.time ?? "00:00").map(forEngagement);
  const others = Object.keys(tables.figures.purpose.OCCASION_WORDS).filter((occasion) =>
    own.every((each) => each.event_id || each.occasion !== occasion),
  );
  const place = byClock.findIndex((tab) => tab.isCurrent);
  const next = place >= 0 && byClock.length > 1 ? byClock[(place + 1) % byClock.length] : null;
  return { tabs: [...byClock, ...others.map(forOccasion)], next };
}

/** @param {string} time Such as `18:30`. */
function formatTime(time) {
  return new Date(`2000-01-01T${time}Z`).toLocaleTimeString([], {
    timeStyle: "short",
    timeZone: "UTC",
  });
}
