// Turns records back into changes, for a closet that lacks them.

// Sent whoever set them. Any further detail is sent once a person has set it, so it needs no entry.
const PLAIN_FIELDS = [
  "name",
  "type",
  "kind",
  "slot",
  "availability",
  "style",
  "traits",
  "pattern",
  "fabric",
  "fit",
  "sleeve",
  "neckline",
  "hem",
  "comfort",
  "warmth",
  "waterproof",
  "wears_between_washes",
  "always_worn",
  "linked_id",
  "brand",
  "size",
  "price",
  "currency",
  "purchased_on",
  "source_url",
  "notes",
  "favorite",
  "quantity",
  "place",
  "care",
  "repair",
  "lent_to",
  "lent_on",
  "parted_as",
  "parted_on",
  "sold_for",
];
// A person sets these too, but not through an item's fields.
const SET_APART = ["earlier_wears", "binned_at"];

/**
 * Ids are kept, so that doing it twice, or on two devices, adds nothing twice.
 * @param {Pick<Sync.Records, "items" | "wears">} records
 * @param {Map<string, Sync.Picture>} pictures
 * @returns {Sync.Parcel[]}
 */
export function packRecords({ items, wears }, pictures) {
  /** @type {Sync.Parcel[]} */
  const parcels = [];
  /** @type {Sync.Sent[]} */
  const edits = [];
  for (const item of items) {
    const item_id = item.id;
    const picture = pictures.get(item_id);
    const { linked_id: _, ...all } = readFields(item);
    const fields = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null));
    if (item.type) parcels.push({ change: { action: "add_item", item_id, fields } });
    if (picture) parcels.push({ change: { action: "add_photo", item_id }, picture });
    if (item.type || picture) edits.push(...listEdits(item, {}));
  }
  /** @type {Sync.Sent[]} */
  const worn = wears.map(({ id, item_ids, date, occasion, event }) => {
    return { action: "record_wear", wear_id: id, item_ids, date, occasion, event };
  });
  return [...parcels, ...[...edits, ...worn].map((change) => ({ change }))];
}

/**
 * What a restored backup's copy of an item lacks.
 * @param {Sync.Item} held
 * @param {Sync.Item} restored
 * @returns {Sync.Parcel[]}
 */
export function listLostEdits(held, restored) {
  return listEdits(held, restored.edited_at).map((change) => ({ change }));
}

/**
 * @param {Sync.Item[]} items
 * @param {Sync.Parts["findPicture"]} findPicture
 */
export async function findPictures(items, findPicture) {
  /** @type {Map<string, Sync.Picture>} */
  const pictures = new Map();
  for (const { id, photo_id, image_url, thumbnail_url } of items) {
    for (const url of photo_id ? [image_url, thumbnail_url] : []) {
      const blob = url && !pictures.has(id) && (await findPicture(url));
      // Until a photo has been read, these addresses are a drawing's.
      if (blob && !blob.type.includes("svg")) pictures.set(id, await readPicture(blob));
    }
  }
  return pictures;
}

/** Bytes, because some browsers lose a Blob in IndexedDB. @param {Blob} blob */
export async function readPicture(blob) {
  return { bytes: await blob.arrayBuffer(), type: blob.type };
}

/**
 * Each keeps the time at which it was first made, and so yields to any later one.
 * @param {Sync.Item} item
 * @param {Sync.Item["edited_at"]} known
 * @returns {Sync.Sent[]}
 */
function listEdits(item, known) {
  const values = Object.entries(readFields(item));
  return Object.entries(item.edited_at)
    .filter(([name, edited_at]) => edited_at > (known[name] ?? ""))
    .map(([name, edited_at]) => {
      const about = { item_id: item.id, edited_at };
      if (name === "binned_at") {
        return { action: item.binned_at ? "delete_item" : "restore_item", ...about };
      }
      const names = name === "kind" ? ["type", "kind", "slot"] : [name];
      const fields = Object.fromEntries(values.filter(([each]) => names.includes(each)));
      return { action: "edit_item", fields, ...about };
    });
}

/** @param {Sync.Item} item @returns {Partial<Sync.ItemFields>} */
function readFields(item) {
  // A photo may have more colours than a person can name, and the server keeps the first.
  const color = item.colors.map(({ name }) => name).join("/") || null;
  const names = [...PLAIN_FIELDS, ...item.set_by_person, ...Object.keys(item.edited_at)];
  const sent = names.filter((name) => !SET_APART.includes(name));
  return {
    ...Object.fromEntries(Object.entries(item).filter(([name]) => sent.includes(name))),
    ...item.stored,
    color,
  };
}
