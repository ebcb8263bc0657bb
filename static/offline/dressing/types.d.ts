// From synced records to a dressed day. Each mirrors the class of its name in styling/today/queries/.

/** What the person asked for. With nothing but a date, it is the day's first engagement. */
interface Ask {
  on: string;
  occasion: string;
  sentence: string;
  event_id: string;
  pinned_ids: string[];
}

/** An engagement beyond the last outlook has no weather or key of its own. */
type DayEngagement = Omit<Sync.Engagement, "weather" | "key"> & Partial<Sync.Engagement>;

interface Dressed {
  ask: Ask;
  today: string;
  /** Names the outfit among those of its date. Empty when the result is an error. */
  key: string;
  request: DressingRequest;
  result: DressingResult;
  engagements: DayEngagement[];
  choice: Sync.Choice | null;
  wear: Sync.Wear | null;
}
