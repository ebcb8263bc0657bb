// From synced records to a dressed day. Each mirrors the class of its name in styling/today/queries/.

/** What the person asked for. With nothing but a date, it is the day's first engagement. */
interface Ask {
  on: string;
  occasion: string;
  sentence: string;
  event_id: string;
  pinned_ids: string[];
}

/** A part of a day beyond the last outlook has no weather of its own. */
type DayPart = Omit<Sync.Engagement, "weather"> & Partial<Sync.Engagement>;

/** A wear, with the ids of its pieces outside the bin. */
interface Wearing {
  wear: Sync.Wear;
  item_ids: string[];
  destroyed_ids: string[];
}

interface DayOutfit {
  on: string;
  key: string;
  part: DayPart;
  choice: Sync.Choice | null;
  packed?: Sync.Trip["outfits"][number];
  worn: Wearing | null;
  /** As they were settled, before any mend of Wearly's. */
  item_ids: string[];
  state: "suggested" | "planned" | "chosen" | "locked" | "worn";
}

interface DeviceDay {
  on: string;
  trip: Sync.Trip | null;
  weather?: Sync.Weather;
  outfits: DayOutfit[];
  first: DayOutfit;
  choices: Sync.Choice[];
  wears: Wearing[];
}

interface Dressed {
  ask: Ask;
  today: string;
  day: DeviceDay;
  outfit: DayOutfit;
  /** Names the outfit among those of its date. Empty when the result is an error. */
  key: string;
  request: DressingRequest;
  result: DressingResult;
  review: OutfitReview;
  /** The one in use, on a day at home that is not over. */
  capsule: Sync.Capsule | null;
  carrying: { part: DayPart; pieces: Piece[] } | null;
}
