// The day's own outfits in the order that they are worn, and the other occasions.

import { writeAsk } from "../dressing/asking.js";
import { label } from "../engine/language.js";
import { sortBy } from "../engine/order.js";

/** `next` is the day's outfit after the one on show. @param {DeviceTables} tables @param {Dressed} dressed */
export function listTabs(tables, dressed) {
  const { ask, day, result, outfit } = dressed;
  const isTyped = Boolean(ask.occasion || ask.sentence);
  const isPlain = day.outfits.length === 1 && !day.first.part.event_id && !day.trip;
  // A pin's outfit has another key, but the same part.
  const pinned = day.outfits.find((each) => !isTyped && each.part.event === outfit.part.event);
  const current = day.outfits.includes(outfit) ? outfit : pinned;

  /** @param {string} occasion @returns {TodayTab} */
  const forOccasion = (occasion) => ({
    label: label(occasion),
    icon: occasion,
    href: writeAsk(dressed, { occasion, event_id: "", sentence: "" }),
    isCurrent: (isPlain || (isTyped && !current)) && occasion === result.occasion,
  });

  /** @param {DayOutfit} each @returns {TodayTab} */
  const forOutfit = (each) => {
    const { event_id, event, occasion, is_former } = each.part;
    const icon = event_id ? "calendar" : occasion;
    return {
      label: [event?.time && formatTime(event.time), namePart(each.part)].filter(Boolean).join(" "),
      icon: each.worn ? "check" : each.state === "locked" ? "lock" : icon,
      href: writeAsk(dressed, { event_id: event_id ?? each.key, occasion: "", sentence: "" }),
      isCurrent: each === current,
      isFormer: is_former && !each.worn,
    };
  };

  const own = isPlain ? [] : day.outfits;
  const byClock = sortBy(own, ({ part }) => [
    Boolean(part.is_former),
    part.event?.time ?? "09:00",
  ]).map(forOutfit);
  const others = tables.figures.terms.OCCASIONS.filter((/** @type {string} */ occasion) =>
    own.every((each) => namePart(each.part) !== label(occasion)),
  );
  const place = byClock.findIndex((tab) => tab.isCurrent);
  const rest = place < 0 ? [] : [...byClock.slice(place + 1), ...byClock.slice(0, place)];
  const next = rest.find((tab) => !tab.isFormer);
  return { tabs: [...byClock, ...others.map(forOccasion)], next };
}

/** @param {DayPart} part */
export function namePart({ event_id, event, activity, occasion }) {
  return (event_id && event?.title) || label(activity ?? occasion);
}

/** @param {string} time Such as `18:30`. */
function formatTime(time) {
  return new Date(`2000-01-01T${time}Z`).toLocaleTimeString([], {
    timeStyle: "short",
    timeZone: "UTC",
  });
}
