// Today's page, filled from a dressed day.

import { fill, say } from "../app/fill.js";
import { writeAsk } from "../dressing/asking.js";
import { listIds } from "../dressing/outfits.js";
import { capitalize, label, STEPS } from "../engine/language.js";
import { drawFlatlay } from "./flatlay.js";
import { drawCite, drawIcon, drawLine, listNames, locatePictures } from "./parts.js";
import { listTabs, namePart } from "./tabs.js";
import { describeWeather } from "./weather.js";

const LONGEST_CHIP = 28;

/** @param {DeviceView} view @param {Dressed} dressed */
export async function drawToday(view, dressed) {
  const { tables } = view;
  const { ask, today, request, result, outfit, day, carrying } = dressed;
  const { choice, worn: wear } = outfit;
  const pictures = await locatePictures(
    view,
    [result.outfit, ...result.alternatives].flat().map((worn) => worn.piece),
  );
  const { tabs, next } = listTabs(tables, dressed);
  const former = tabs.find((tab) => tab.isFormer && !tab.isCurrent);
  const hasOutfit = result.outfit.length > 0;
  return fill("today", {
    ...describeWeather(view, dressed),
    ...describeChanges(dressed),
    ...describeNotes(dressed),
    ...describeTrail(tables, result),
    day: new Date(ask.on).toLocaleDateString([], {
      weekday: "long",
      day: "numeric",
      month: "long",
      timeZone: "UTC",
    }),
    date: ask.on !== today && ask.on,
    title: capitalize(result.title),
    error: result.error,
    sentence: ask.sentence,
    tabs: tabs.map(({ label, icon, href, isCurrent }) =>
      fill("tab", {
        href,
        current: isCurrent && "true",
        parts: [drawIcon(icon), new Text(shorten(label))],
      }),
    ),
    formerHref: !wear && former?.href,
    capsule: dressed.capsule && shorten(dressed.capsule.name),
    town: day.trip?.place_name.split(", ")[0],
    carrying:
      carrying &&
      say(carrying.pieces.length ? "takeAlong" : "goAsYouAre", {
        title: namePart(carrying.part),
        names: carrying.pieces.map((each) => each.name).join(", "),
      }),
    also: next?.label,
    alsoHref: next?.href,
    [result.error ? "pinsInError" : "pins"]: listNames(dressed, request.pinned_ids).map(
      (name, index) => {
        const pinned_ids = request.pinned_ids.filter((_, each) => each !== index);
        return fill("pin", { name, short: shorten(name), href: writeAsk(dressed, { pinned_ids }) });
      },
    ),
    wishes: result.wishes.map(({ text, is_understood }) =>
      fill("wish", {
        name: text,
        short: shorten(text),
        icon: [drawIcon(is_understood ? "check" : "question")],
        href: writeAsk(dressed, {
          sentence: dropWish(text, dressed),
          occasion: result.situation ?? "",
        }),
      }),
    ),
    likely: result.likely.map(({ name, occasion }) =>
      fill("tab", {
        href: writeAsk(dressed, { occasion: name }),
        parts: [drawIcon(occasion), new Text(capitalize(name))],
      }),
    ),
    flatlay: [
      drawFlatlay(tables, result.outfit, { pictures, gaps: result.empty_places, opens: true }),
    ],
    summary: result.summary,
    hasOutfit,
    isWorn: Boolean(wear),
    canWear: hasOutfit && !wear && ask.on <= today,
    canStartOver: Boolean(!wear && (choice?.item_ids.length || choice?.previous_ids.length)),
    casualHref:
      result.occasion !== "casual" &&
      writeAsk(dressed, { occasion: "casual", event_id: "", sentence: "" }),
    items: listIds(result).map((id) => fill("item", { id })),
    pieces: result.outfit.map(({ piece: { id, name }, reason }) =>
      fill("piece", {
        id,
        name,
        picture: pictures.get(id),
        reason: reason.text,
        cite: [drawCite(tables, reason)],
      }),
    ),
    alternatives: result.alternatives.map((outfit) =>
      fill("alternative", {
        items: outfit.map(({ piece }) => fill("item", { id: piece.id })),
        flatlay: [drawFlatlay(tables, outfit, { pictures })],
      }),
    ),
  });
}

/** An event's wishes are its own, so the rest become a sentence. @param {string} text @param {Dressed} dressed */
function dropWish(text, { ask, result }) {
  const rest = result.wishes.map((each) => each.text).filter((each) => each !== text);
  const sentence = ask.sentence ? ask.sentence.replaceAll(text, "") : rest.join(", ");
  return sentence
    .replace(/\s+/g, " ")
    .replace(/\s*,[\s,]*(?=\s)/g, ",")
    .replace(/^[\s,;]+|[\s,;]+$/g, "");
}

/** What has changed since it was settled, with its mend or the way back from Wearly's. @param {Dressed} dressed @returns {Filling} */
function describeNotes(dressed) {
  const { outfit, review, today } = dressed;
  const { item_ids: before, state, part } = outfit;
  const added = listNames(
    dressed,
    review.mended.filter((id) => !before.includes(id)),
  );
  const gone = listNames(
    dressed,
    before.filter((id) => !review.mended.includes(id)),
  );
  const names = (added.length ? added : gone).join(", ") || say("deleted");
  const isMended = state === "planned" && review.mended.length > 0;
  const isOwned = listNames(dressed, before).length === before.length;
  const ids = isMended ? before : review.mended;
  const notes = [
    ...review.notes,
    ...(isMended ? [say(added.length ? "broughtIn" : "leftOut", { names }), ...review.losses] : []),
    ...(part.is_former && !outfit.worn && outfit.on >= today ? [say("former")] : []),
  ];
  return {
    notes: notes.join(" "),
    noteItems: ids.map((id) => fill("item", { id })),
    mend: !isMended && ids.length > 0 && say(added.length ? "bringIn" : "leaveOut", { names }),
    canKeepPlan: isMended && isOwned,
  };
}

/** What the last rejection changed. @param {Dressed} dressed @returns {Filling} */
function describeChanges(dressed) {
  const { result, outfit } = dressed;
  const last = result.rejected.at(-1);
  const wentOut = listNames(dressed, result.removed_ids).join(", ");
  return {
    leftOut: (!outfit.worn || wentOut) && last?.piece.name,
    wentOut,
    cameIn: listNames(dressed, result.added_ids).join(", "),
    toWash: last?.offers_laundry && last.piece.availability === "available" && last.piece.id,
    canUndo: Boolean(outfit.choice?.undo && wentOut),
  };
}

/** @param {DeviceTables} tables @param {DressingResult} result @returns {Filling} */
function describeTrail(
  tables,
  { trail, steps, offers, gaps, color_score: { score, band, notes, flags } },
) {
  const listLines = (/** @type {number} */ step) => trail.filter((line) => line.step === step);
  return {
    hasGaps: gaps.length > 0,
    // An offer is shown once, beside its button.
    gapLines: [
      ...listLines(STEPS.gaps)
        .filter((line) => offers.every((each) => each.text !== line.text))
        .map((line) => drawLine(tables, line)),
      ...offers.map(({ piece, tag, text }) => fill("offer", { id: piece.id, tag, text })),
    ],
    band,
    score: `${score} · ${label(band)}`,
    colorNotes: [...notes, ...flags].map((text) => fill("line", { text })),
    steps: steps.map(({ step, status, output }) => {
      const lines = listLines(step).map((line) => drawLine(tables, line));
      const element = fill("step", {
        name: tables.figures.result.STEP_LABELS[step - 1],
        status: status !== "ok" && label(status),
      });
      element.append(...(lines.length ? lines : [fill("line", { text: output })]));
      return element;
    }),
  };
}

/** @param {string} text */
function shorten(text) {
  const letters = [...text];
  return letters.length > LONGEST_CHIP ? `${letters.slice(0, LONGEST_CHIP - 1).join("")}…` : text;
}
