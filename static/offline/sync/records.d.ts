// What a device holds. Dates are `2026-03-02`, and moments are UTC in a form that sorts as text.

declare namespace Sync {
  /** Each list is oldest first. */
  interface Records {
    /** In the person's time zone, and right even if the device's clock is not. */
    today: string;
    profile: Profile | null;
    /** Those in the bin too: see `binned_at`. */
    items: Item[];
    wears: Wear[];
    washes: Wash[];
    basket_entries: BasketEntry[];
    choices: Choice[];
    rejections: Rejection[];
    picked_weather: PickedWeather[];
    saved_outfits: SavedOutfit[];
    capsules: Capsule[];
    trips: Trip[];
    packing_entries: PackingEntry[];
    outlook: Outlook | null;
  }

  type Table = Exclude<keyof Records, "outlook" | "today">;

  interface Row {
    id: string;
    change: number;
    created_at: string;
    /** A change that the server has yet to confirm has touched it. */
    is_waiting?: boolean;
  }

  /** What `edit_item` may set. Null returns a field to its default. */
  interface ItemFields {
    name: string;
    type: string | null;
    kind: string | null;
    slot: string | null;
    color: string | null;
    formality: string | null;
    season: string[] | null;
    tags: string[] | null;
    availability: string;
    style: string | null;
    pattern: string | null;
    fabric: string | null;
    fit: string | null;
    sleeve: string | null;
    neckline: string | null;
    hem: string | null;
    comfort: string | null;
    traits?: string | null;
    warmth: number | null;
    waterproof: boolean | null;
    wears_between_washes: number | null;
    always_worn: boolean;
    linked_id: string | null;
    brand: string | null;
    size: string | null;
    price: string | null;
    currency: string | null;
    purchased_on: string | null;
    source_url: string | null;
    notes: string | null;
    /** A copy that an earlier release stored has none of these. */
    favorite?: boolean;
    quantity?: number | null;
    place?: string | null;
    care?: string | null;
    repair?: string | null;
    lent_to?: string | null;
    lent_on?: string | null;
    parted_as?: string | null;
    parted_on?: string | null;
    sold_for?: string | null;
  }

  /** `formality`, `season` and `tags` have the kind's defaults filled in, and `stored` has not. */
  interface Item extends Row, ItemFields {
    season: string[];
    tags: string[];
    stored: Pick<ItemFields, "formality" | "season" | "tags">;
    colors: { name: string; basic: string | null; hex: string | null; weight: number }[];
    classification_status: string;
    set_by_person: string[];
    /** When a person last set each field, `binned_at` included. */
    edited_at: Record<string, string>;
    earlier_wears: number;
    /** Wears between washes, its own or its kind's, times its quantity. Null never needs a wash. */
    wash_limit: number | null;
    /** Stable paths that can be cached: of its photo, or else of a drawing. */
    thumbnail_url: string | null;
    image_url: string | null;
    photo_id: string | null;
    binned_at: string | null;
    has_waiting_photo?: boolean;
  }

  interface Profile extends Row {
    name: string | null;
    skin_tone: string | null;
    palette: Record<string, string[]> | null;
    timezone: string;
    place_name: string | null;
    latitude: number | null;
    longitude: number | null;
    elevation: number | null;
    units: string;
    currency: string | null;
    workdays: number[];
    dress_code: string | null;
    body_shape: string | null;
    preferred_fit: string | null;
    modesty_preference: string | null;
    comfort_needs: string[];
    style_goals: string[];
    highlight_features: string[];
    balance_areas: string[];
    runs: string | null;
    cold_indoors: boolean;
    /** A profile that was synced before there were customs has none. */
    customs: DressingCustom[] | undefined;
    taste_since: string | null;
    shopping_suggestions: boolean;
    tracks_laundry: boolean;
    wash_day: number;
    laundry_since: string | null;
    laundry_tended_on: string | null;
  }

  interface Wear extends Row {
    date: string;
    item_ids: string[];
    occasion: string | null;
    /** Absent from a copy that an earlier release stored. */
    rating?: "loved" | "fine" | "disliked" | null;
    event: string | null;
  }

  interface Wash extends Row {
    item_id: string;
    date: string;
  }

  /** Wearing sent the item to the basket, rather than the person. */
  interface BasketEntry extends Row {
    item_id: string;
  }

  interface Choice extends Row {
    date: string;
    key: string;
    item_ids: string[];
    previous_ids: string[];
    is_locked: boolean;
    /** Absent from a row that was pulled before there was such a field, and then true. */
    is_chosen?: boolean;
    undo:
      | (Pick<Choice, "item_ids" | "previous_ids" | "change"> &
          Partial<Pick<Choice, "is_chosen" | "is_locked">> & {
            /** Those that starting over set free. */
            rejection_ids?: string[];
            /** The wear that the step corrected, and its pieces before that. */
            wear_id?: string;
            worn_ids?: string[];
          })
      | null;
  }

  interface Rejection extends Row {
    item_id: string;
    choice_id: string | null;
    date: string;
    reason: string | null;
    beside_ids: string[];
    is_permanent: boolean;
  }

  interface PickedWeather extends Row {
    date: string;
    pick: string;
  }

  interface SavedOutfit extends Row {
    name: string | null;
    item_ids: string[];
    occasion: string | null;
    /** Absent from a copy that an earlier release stored. */
    layout?: { item_id: string; x: number; y: number; size: number }[];
  }

  /** The device keeps these, but none of its pages shows them. */
  interface Lookbook extends Row {
    name: string;
    outfit_ids: string[];
  }

  interface Capsule extends Row {
    name: string;
    item_ids: string[];
    is_in_use: boolean;
  }

  interface Trip extends Row {
    capsule_id?: string | null;
    place_name: string;
    start: string;
    end: string;
    wash_on: string | null;
    outfits: {
      date: string;
      occasion: string;
      item_ids: string[];
      felt_f: number;
      rain_pct?: number | null;
    }[];
    removed_at: string | null;
  }

  interface PackingEntry extends Row {
    trip_id: string;
    item_id: string | null;
    text: string | null;
    is_packed: boolean;
    is_own: boolean;
    is_left_out: boolean;
  }

  /** The fortnight from the day of the last sync. */
  interface Outlook {
    /** When the weather service gave the forecast. Null if there is none. */
    forecast_at: string | null;
    days: Day[];
  }

  /** The weather here is the forecast or the season's estimate, never the person's pick. */
  interface Day {
    date: string;
    trip_id?: string | null;
    weather: Weather;
    /** One for each outfit that the day needs, and never empty. */
    engagements: Engagement[];
  }

  interface Engagement {
    /** Null for the usual day. */
    event_id: string | null;
    event: {
      title: string | null;
      time: string | null;
      type: string | null;
      formality: string | null;
    } | null;
    occasion: string;
    key: string;
    /** The key that it would have if nothing had been settled for it. */
    part_key?: string | null;
    /** `day`, `evening` or a situation's name. */
    role?: string | null;
    activity?: string | null;
    is_former?: boolean;
    /** Wearly's plan as the server has mended it. */
    stand_in_ids?: string[];
    /** Over its hours, or else the waking day. */
    weather: Weather;
  }

  interface Weather {
    temp_f: number;
    feels_like_f: number | null;
    felt_low_f: number | null;
    felt_high_f: number | null;
    wind_mph: number | null;
    precip_chance_pct: number | null;
    condition: string | null;
    source: "forecast" | "seasonal";
  }
}
