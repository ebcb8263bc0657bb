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

  interface Verdict {
    rule: string;
    points: number;
    message: string;
    params: Record<string, string | number | { quoted: string }>;
  }

  interface Reading {
    occasion: string;
    formality: string;
    phrase: string;
    comfort: boolean;
  }

  interface Purpose {
    reading: Reading;
    title: string;
    verdict: Verdict;
    is_usual_day: boolean;
  }

  interface Climate {
    weather: DressingWeather;
    low_f: number;
    band: number;
    low_band: number;
    season: string;
    is_wet: boolean;
    is_snowy: boolean;
    is_sunny: boolean;
    is_sweltering: boolean;
    needs_outerwear: boolean;
    wants_raincoat: boolean;
    layer_advice: string;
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
    phrase_words: string[];
    wording: Record<string, string>;
    climate: Climate;
    coloring: Coloring;
    fit: DressingProfile["fit"];
    pieces: Map<string, Piece>;
    rejections: Map<string, DressingRejection>;
    complaints: { piece: Piece; reason: string; words: string[] }[];
    partners: Map<string, Piece>;
    /** Each as `nameSet` writes it. */
    recent_sets: Set<string>;
    find_partner(piece: Piece): Piece | null;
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
    in_season: Record<string, Piece[]>;
    out_of_season: Record<string, Piece[]>;
    covers: Piece[];
    objections: Map<string, Verdict>;
  }

  interface Fitting {
    day: Day;
    scorer: Scorer;
    pool: Pool;
    pins: Option[];
    staying: Option[];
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

  interface GapReport {
    gaps: string[];
    lines: TrailLine[];
    offers: DressingResult["offers"];
    suggested: number;
  }

  interface Match {
    keyword: TableKeyword;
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
