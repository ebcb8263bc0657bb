// The day's own outfits in the order that they are worn, and the other occasions.

import { writeAsk } from "../dressing/asking.js";
import { chooseEngagement, isFormer } from "../dressing/dressed.js";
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
  const forEngagement = (engagement) => {
    const { event_id, event, occasion } = engagement;
    if (!event_id || !event) return forOccasion(occasion);
    return {
      label: [event.time && formatTime(event.time), event.title].filter(Boolean).join(" "),
      icon: isFormer(engagement) ? "lock" : "calendar",
      href: writeAsk(dressed, { event_id, occasion: "", sentence: "" }),
      isCurrent: event_id === current,
      isFormer: isFormer(engagement),
    };
  };

  const own = engagements.some((each) => each.event_id) ? engagements : [];
  const byClock = sortBy(own, (each) => each.event?.time ?? "00:00").map(forEngagement);
  const others = tables.figures.terms.OCCASIONS.filter((/** @type {string} */ occasion) =>
    own.every((each) => each.event_id || each.occasion !== occasion),
  );
  const place = byClock.findIndex((tab) => tab.isCurrent);
  const rest = place < 0 ? [] : [...byClock.slice(place + 1), ...byClock.slice(0, place)];
  const next = rest.find((tab) => !tab.isFormer);
  return { tabs: [...byClock, ...others.map(forOccasion)], next };
}

/** @param {string} time Such as `18:30`. */
function formatTime(time) {
  return new Date(`2000-01-01T${time}Z`).toLocaleTimeString([], {
    timeStyle: "short",
    timeZone: "UTC",
  });
}
