// How waiting decisions about an outfit show, as styling/today/services/choices.py will store them.

import { amendWear } from "./wear-effects.js";

/** @type {Sync.Effects} */
export const OUTFIT_EFFECTS = {
  settle_outfit(draft, { date, key, item_ids, wear_id }) {
    const choice = revise(draft, date, key);
    // Putting on what Wearly offered does not make it the person's own, should they undo that.
    const wasChosen = Boolean(choice.item_ids.length) && (choice.is_chosen ?? true);
    const is_chosen = findWear(draft, date, item_ids) ? wasChosen : true;
    correctWear(draft, choice, item_ids, wear_id);
    draft.touch(Object.assign(choice, { item_ids, previous_ids: [], is_chosen }));
  },
  reject_piece(draft, change) {
    const { date, key, item_id, outfit_ids, item_ids = [], reason, is_permanent = false } = change;
    const choice = revise(draft, date, key);
    if (
      !draft.rejections.some((each) => each.choice_id === choice.id && each.item_id === item_id)
    ) {
      correctWear(draft, choice, item_ids, change.wear_id);
      Object.assign(choice, { item_ids, previous_ids: outfit_ids, is_chosen: true });
      draft.rejections.push({
        ...draft.start(),
        item_id,
        choice_id: choice.id,
        date: draft.today,
        reason: reason?.trim() || null,
        beside_ids: outfit_ids.filter((id) => id !== item_id),
        is_permanent,
      });
    }
    draft.touch(choice);
  },
  undo_step(draft, { date, key }) {
    const choice = findChoice(draft, date, key);
    if (!choice?.undo) return;
    const { change, rejection_ids = [], wear_id, worn_ids = [], ...before } = choice.undo;
    draft.rejections = draft.rejections.filter(
      (each) => each.choice_id !== choice.id || each.change <= change,
    );
    for (const each of draft.rejections.filter(({ id }) => rejection_ids.includes(id)))
      each.choice_id = choice.id;
    const wear = draft.wears.find(({ id }) => id === wear_id);
    if (wear) amendWear(draft, wear, worn_ids);
    draft.touch(Object.assign(choice, before, { undo: null }));
  },
  start_over(draft, { date, key }) {
    if (!findChoice(draft, date, key)) return;
    const choice = revise(draft, date, key);
    const own = draft.rejections.filter((each) => each.choice_id === choice.id);
    for (const each of own) each.choice_id = null;
    choice.undo.rejection_ids = own.map(({ id }) => id);
    draft.touch(Object.assign(choice, { item_ids: [], previous_ids: [], is_locked: false }));
  },
  pick_weather(draft, { date, pick }) {
    draft.picked_weather = draft.picked_weather.filter((each) => each.date !== date);
    if (pick) draft.picked_weather.push({ ...draft.start(), date, pick });
  },
  use_capsule(draft, { capsule_id }) {
    for (const each of draft.capsules) {
      const is_in_use = each.id === capsule_id;
      if (each.is_in_use !== is_in_use) draft.touch(Object.assign(each, { is_in_use }));
    }
  },
};

/** @param {Sync.Draft} draft @param {string} date @param {string} key */
function findChoice(draft, date, key) {
  return draft.choices.find((each) => each.date === date && each.key === key);
}

/** @param {Sync.Draft} draft @param {string} date @param {string} key */
function revise(draft, date, key) {
  let choice = findChoice(draft, date, key);
  if (!choice) {
    const unsettled = { item_ids: [], previous_ids: [], is_locked: false, undo: null };
    choice = { ...draft.start(), date, key, ...unsettled };
    draft.choices.push(choice);
  }
  const { item_ids, previous_ids, is_chosen, is_locked, change } = choice;
  /** @type {NonNullable<Sync.Choice["undo"]>} */
  const undo = { item_ids, previous_ids, is_chosen, is_locked, change };
  return Object.assign(choice, { undo });
}

/** @param {Sync.Draft} draft @param {string} date @param {string[]} ids */
function findWear({ wears }, date, ids) {
  const name = `${[...ids].sort()}`;
  return wears.find((each) => each.date === date && `${[...each.item_ids].sort()}` === name);
}

/** A change to an outfit that has been worn. @param {Sync.Draft} draft @param {ReturnType<typeof revise>} choice @param {string[]} ids @param {string} [wearId] */
function correctWear(draft, { date, undo }, ids, wearId) {
  const wear = draft.wears.find((each) => each.id === wearId && each.date === date);
  if (!wear || !ids.length || findWear(draft, date, ids)) return;
  Object.assign(undo, { wear_id: wear.id, worn_ids: wear.item_ids });
  amendWear(draft, wear, ids);
}
