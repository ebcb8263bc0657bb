// How waiting decisions about an outfit show, as styling/today/services/choices.py will store them.

/** @type {Sync.Effects} */
export const OUTFIT_EFFECTS = {
  settle_outfit(draft, { date, key, item_ids }) {
    draft.touch(Object.assign(revise(draft, date, key), { item_ids, previous_ids: [] }));
  },
  reject_piece(draft, { date, key, item_id, outfit_ids, reason, is_permanent = false }) {
    const choice = revise(draft, date, key);
    if (
      !draft.rejections.some((each) => each.choice_id === choice.id && each.item_id === item_id)
    ) {
      Object.assign(choice, { item_ids: [], previous_ids: outfit_ids });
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
    const { item_ids, previous_ids, change } = choice.undo;
    draft.rejections = draft.rejections.filter(
      (each) => each.choice_id !== choice.id || each.change <= change,
    );
    draft.touch(Object.assign(choice, { item_ids, previous_ids, undo: null }));
  },
  start_over(draft, { date, key }) {
    const choice = findChoice(draft, date, key);
    draft.choices = draft.choices.filter((each) => each !== choice);
  },
  pick_weather(draft, { date, pick }) {
    draft.picked_weather = draft.picked_weather.filter((each) => each.date !== date);
    if (pick) draft.picked_weather.push({ ...draft.start(), date, pick });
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
  const { item_ids, previous_ids, change } = choice;
  choice.undo = { item_ids, previous_ids, change };
  return choice;
}
