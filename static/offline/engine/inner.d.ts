// What the engine's modules pass to each other. Each mirrors the Python class of its name.

declare namespace Engine {
  /** A decision table's arguments, by name. */
  type Scope = Record<string, unknown>;
  // biome-ignore lint/suspicious/noExplicitAny: each table's Python function states its own type
  type Decide = (scope: Scope) => any;

  /** The tables, ready to be asked. */
  interface Book {
    tables: DeviceTables;
    figures: EngineFigures;
    ask(name: string, scope: Scope): ReturnType<Decide>;
    list(name: string): Decide[];
  }

  type Quoted = { quoted: string };
  type Param = string | number | Quoted | Phrase | Param[];

  interface Phrase {
    message: string;
    params: Record<string, Param>;
  }

  interface Verdict extends Phrase {
    rule: string;
    points: number;
  }

  type Traits = Pick<Set<string>, "has">;

  interface Description {
    words: string[];
    fits(traits: Traits): boolean;
  }

  interface Reading {
    situation: TableSituation;
    phrase: string;
    priority: number;
  }

  interface Wanted {
    ids: string[];
    words: string[];
    is_a_garment: boolean;
  }

  interface Wish {
    text: string;
    is_understood: boolean;
    demands: SetWish;
    wanted: Wanted[];
    unwanted: string[];
  }

  interface Purpose {
    situation: TableSituation;
    formality: string;
    event: { title: string };
    is_usual_day: boolean;
    is_chosen: boolean;
    wishes: Wish[];
    standing: Wish[];
    custom: DressingCustom | null;
  }

  interface Need {
    label: string | Quoted;
    source: string;
    is_optional: boolean;
    description: Description;
    fits(piece: Piece): boolean;
  }

  /** The rest of its fields are read only by the tables. */
  interface Code extends Record<string, unknown> {
    needs: Need[];
    is_sombre: boolean;
    asked_ids: string[];
  }

  interface Climate {
    weather: DressingWeather;
    low_f: number;
    band: number;
    low_band: number;
    feel: number;
    season: string;
    is_home: boolean;
    needs_outerwear: boolean;
    wants_raincoat: boolean;
    advice: string;
  }

  interface Coloring {
    palette: TablePalette;
    is_personal: boolean;
    find_standing(piece: Piece): string | null;
  }

  interface Day {
    book: Book;
    request: DressingRequest;
    purpose: Purpose;
    occasion: string;
    rank: number;
    setting: string;
    code: Code;
    wording: Record<string, Param>;
    climate: Climate;
    coloring: Coloring;
    fit: DressingProfile["fit"];
    pieces: Map<string, Piece>;
    has_capsule: boolean;
    rejections: Map<string, DressingRejection>;
    complaints: { piece: Piece; reason: string; words: string[] }[];
    mates: Map<string, Piece[]>;
    /** Each as `nameSet` writes it. */
    recent_sets: Set<string>;
    find_partner(piece: Piece): Piece | null;
    are_mates(first: Piece, second: Piece): boolean;
    mention(piece: Piece): Quoted;
    count_days_since_worn(piece: Piece): number | null;
    count_days_unworn(piece: Piece): number;
    recall_event(piece: Piece): string;
    weigh_piece(piece: Piece): number;
    weigh_pairing(first: Piece, second: Piece): number;
  }

  interface Option {
    piece: Piece;
    slot: string;
    weight: number;
    points: number;
    verdicts: Verdict[];
    doubts: Verdict[];
    met: Need[];
    staleness: number;
    days_unworn: number;
    /** The points of each pair that it has been the first of. */
    pairs: Map<Option, number> | null;
  }

  interface Scorer {
    day: Day;
    place(piece: Piece, slot: string): Option;
    judgePair(first: Option, second: Option): Verdict[];
    scorePair(first: Option, second: Option): number;
    scoreBeside(option: Option, others: Option[]): number;
  }

  interface Pool {
    racks: Record<string, Piece[]>;
    sound: string[];
    barred: Set<string>;
    objections: Map<string, Verdict>;
  }

  interface Fitting {
    day: Day;
    scorer: Scorer;
    pool: Pool;
    pins: Option[];
    staying: Option[];
    shortlists: Record<string, Option[]>;
  }

  interface Combination {
    points: number;
    options: Option[];
  }

  interface Dressing {
    fitting: Fitting;
    outfit: Option[];
    alternatives: Option[][];
    previous_ids: string[];
    by_freshness: boolean;
    is_repeat: boolean;
    is_exact: boolean;
  }

  interface Lack {
    slot: string;
    label: Phrase;
    verdict: Verdict;
    fits(piece: Piece): boolean;
    to_buy: Phrase | null;
    kind: TableKind | null;
    color?: string;
    is_empty?: boolean;
  }

  interface GapReport {
    gaps: string[];
    empty_places: string[];
    missing: Phrase[];
    lines: TrailLine[];
    offers: DressingResult["offers"];
    suggested: number;
  }

  interface Match extends Reading {
    start: number;
    end: number;
    preceded_by: string;
  }

  interface PastRejection {
    piece: Piece;
    reason: string;
    beside: Piece[];
  }

  type Key = number | string | boolean | Key[];
}
