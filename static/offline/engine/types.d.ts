// Dressing on the device. Fields keep their Python names, because the tables read them by name.
//
//   index.js: dress(tables, request), explainOutfit(tables, request, ids),
//             rankSwaps(tables, request, ids, id), buildPiece(tables, stated), learnTaste(tables, …)
//   vocabulary.js: resolveKind(tables, {kind, name, type}), findColor(tables, name)

/** The answer of `GET /api/v1/device/tables/`. See docs/internals/engine.md. */
interface DeviceTables {
  format: number;
  vocabulary: {
    kinds: TableKind[];
    colors: TableColor[];
    palettes: TablePalette[];
    /** What an item of each type is taken for when its name says no more. */
    plain_kinds: Record<string, TableKind>;
    situations: TableSituation[];
    keywords: { situation: string; priority: number; phrases: string[] }[];
    traits: TableTraits;
    demands: Record<"cover" | "weather" | "companions" | "wishes", Record<string, SetWish>> & {
      words: Record<string, string>;
    };
  };
  /** Each message's text by its id, or its texts for one and for several. */
  messages: Record<string, string | string[]>;
  /** Each rule's title, by its id. */
  rules: Record<string, string>;
  /** Thresholds, word lists and fixed sentences, by the Python module that they come from. */
  figures: EngineFigures;
  /** The node that each decision table starts at, by the name of its Python function. */
  decisions: Record<string, number>;
  /** The names of the decision tables that apply together, such as `filters`. */
  lists: Record<string, string[]>;
  nodes: TableNode[];
  /** What dressing needs of this closet that sync does not carry. */
  closet: Pick<DressingRequest, "wishlist" | "favorite_stores"> & {
    /** The estimate for each day of the year at the person's place. */
    seasonal_f: number[];
  };
}

interface TableKind {
  name: string;
  label: string;
  type: string;
  slot: string;
  formality: string;
  warmth: number;
  seasons: string[];
  wears_between_washes: number | null;
  synonyms: string[];
  style: string | null;
  sleeve: string | null;
  neckline: string | null;
  hem: string | null;
  waterproof: boolean;
  traits: string[];
  own_traits: string[];
  is_daywear: boolean;
  /** The types of item whose name may mention it. */
  filed_under: string[];
  /** Its default tags by formality, and those for a person whose dress code is casual. */
  tags: Record<string, string[]>;
  relaxed_tags: Record<string, string[]>;
}

interface TableColor {
  name: string;
  hex: string;
  basic: string;
  family: string;
  neutral: boolean;
  own_traits: string[];
  synonyms: string[];
}

interface TablePalette {
  name: string;
  best: string[];
  good: string[];
  avoid: string[];
}

/** Each entry is a description, as in `dark + main | tie`. */
type Demands = Record<"needs" | "takes" | "prefers" | "avoids" | "never", string[]>;

interface TableSituation extends Demands {
  name: string;
  label: string | Engine.Quoted;
  occasion: string;
  formality: string;
  least: string;
  most: string;
  setting: string;
  allows: string[];
  turns: string[];
}

interface SetWish extends Demands {
  phrases: string[];
  formality: string | null;
  step: number;
  warmer_f: number;
  setting: string | null;
}

type Cut = "sleeve" | "neckline" | "hem" | "pattern" | "fit";

/** As in traits.toml. */
interface TableTraits {
  cut: Record<Cut, Record<string, string[]>>;
  formality: { value: string; when: string[] }[];
  warmth: { value: number; when: string[] }[];
  trait: Record<string, { is_kit?: boolean; words?: string[]; when?: string[]; unless?: string[] }>;
}

/** A number is the index of another node. A path, such as `piece.kind.slot`, names a value. */
type TableNode =
  | ["case", path: string, cases: [values: unknown[], then: number][], otherwise: number]
  | ["test", test: string, path: string, operand: number, yes: number, no: number]
  | ["each", path: string, entry: string, backwards: boolean, body: number, after: number]
  | ["next" | "fail"]
  | ["value", value: unknown]
  | ["read", path: string]
  | ["list" | "text", parts: number[]]
  | ["quoted", text: number]
  | ["record", fields: Record<string, number>];

// biome-ignore lint/suspicious/noExplicitAny: offline/queries/tables.py is the one list of these
type EngineFigures = Record<string, Record<string, any>>;

/** What a person said of an item. The rest comes from its name, then from its kind. */
interface StatedPiece {
  id: string;
  name: string;
  type: string;
  kind?: string | null;
  color?: string | null;
  formality?: string | null;
  seasons?: string[] | null;
  tags?: string[] | null;
  dress_code?: string | null;
  availability?: string;
  awaits_review?: boolean;
  style?: string | null;
  pattern?: string | null;
  fabric?: string | null;
  fit?: string | null;
  sleeve?: string | null;
  neckline?: string | null;
  hem?: string | null;
  comfort?: string[];
  warmth?: number | null;
  waterproof?: boolean | null;
  always_worn?: boolean | null;
  linked_id?: string | null;
  traits?: string | null;
}

interface Piece {
  id: string;
  name: string;
  type: string;
  kind: TableKind;
  color: TableColor | null;
  color_name: string;
  formality: string;
  seasons: string[];
  tags: string[];
  has_own_seasons: boolean;
  has_own_tags: boolean;
  availability: string;
  awaits_review: boolean;
  style: string | null;
  pattern: string | null;
  fit: string | null;
  sleeve: string | null;
  neckline: string | null;
  hem: string | null;
  warmth: number;
  waterproof: boolean;
  traits: Set<string>;
  always_worn: boolean;
  linked_id: string | null;
  rank: number | null;
  slots: string[];
  depth: number;
  is_calm: boolean;
}

interface DressingProfile {
  skin_tone: string | null;
  palette: TablePalette | null;
  units: string;
  workdays: number[];
  dress_code: string | null;
  fit: {
    preferred_fit: string | null;
    modesty_preference: string | null;
    comfort_needs: string[];
    style_goals: string[];
    highlight_features: string[];
    balance_areas: string[];
  };
  runs: string | null;
  cold_indoors: boolean;
  shopping_suggestions: boolean;
  latitude: number | null;
  customs: DressingCustom[];
}

interface DressingCustom {
  name: string;
  like: string;
  phrases: string[];
  wishes: string;
}

interface DressingEvent {
  title: string;
  time?: string | null;
  type?: string | null;
  formality?: string | null;
  notes?: string | null;
}

interface DressingWeather {
  temp_f: number;
  feels_like_f: number | null;
  felt_low_f: number | null;
  felt_high_f: number | null;
  wind_mph: number | null;
  precip_chance_pct: number | null;
  condition: string;
  source: string;
}

interface DressingRejection {
  item_id: string;
  reason: string;
  permanent: boolean;
}

interface DressingHistory {
  records: Record<
    string,
    { worn_count: number; last_worn_date: string | null; last_event: string }
  >;
  recent_sets: { item_ids: string[]; on: string }[];
}

/** The points that were learnt, by `facet:value`, such as `color:navy`. */
type DressingTaste = Map<string, number>;

/** Dates are `YYYY-MM-DD`. */
interface DressingRequest {
  closet: Piece[];
  date: string;
  profile: DressingProfile;
  event: DressingEvent | null;
  everyday_request: string;
  weather: DressingWeather;
  history: DressingHistory;
  taste: DressingTaste;
  rejections: DressingRejection[];
  previous_ids: string[];
  pinned_ids: string[];
  wishlist: { name: string; category: string; tags: string[]; linked_gap: string }[];
  favorite_stores: string[];
  chooser: "person" | "planner";
}

/** `mended` is the whole outfit after the mend, and empty if none is called for or possible. */
interface OutfitReview {
  notes: string[];
  mended: string[];
  losses: string[];
}

interface TrailLine {
  text: string;
  rule_id: string;
  step: number;
  item_ids: string[];
}

interface WornPiece {
  piece: Piece;
  slot: string;
  reason: TrailLine;
}

interface DressingResult {
  title: string;
  occasion: string | null;
  situation: string | null;
  likely: { name: string; occasion: string }[];
  wishes: { text: string; is_understood: boolean }[];
  weather: DressingWeather;
  layer_advice: string;
  summary: string;
  color_score: { score: number; band: string; notes: string[]; flags: string[] };
  steps: { step: number; status: string; output: string }[];
  trail: TrailLine[];
  outfit: WornPiece[];
  alternatives: WornPiece[][];
  gaps: string[];
  empty_places: string[];
  missing: string[];
  offers: { piece: Piece; tag: string; text: string }[];
  rejected: { piece: Piece; offers_laundry: boolean }[];
  added_ids: string[];
  removed_ids: string[];
  needs_weather_pick: boolean;
  error: string | null;
}

interface PieceSwap {
  piece: Piece;
  slot: string;
  points: number;
  reason: TrailLine;
}
