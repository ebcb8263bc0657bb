// The client's own workings: what is in IndexedDB, and what the server answers.

declare namespace Sync {
  /** `id` is new after each `clear`. The queue's places run from `first` to `last`. */
  interface Device {
    id: string;
    account: string | null;
    shelves: Record<string, Shelf>;
    first: number;
    last: number;
    /** The server's clock less the device's, in milliseconds. */
    clock_error: number;
    revision: number;
    /** Tells a tab whether the records that it remembers are still the stored ones. */
    record_writes: number;
  }

  /** One account's share of the device. `generation` rises when the server's history changes. */
  interface Shelf {
    account: Account;
    cursor: string | null;
    generation: number;
    is_recovering: boolean;
    is_ready: boolean;
    synced_at: number | null;
  }

  type Sent = (Change | PhotoChange) & { edited_at?: string };

  /** An acknowledged entry stays until a pull has brought its effect. */
  interface Entry {
    id: string;
    place: number;
    change: Sent;
    made_at: number;
    seen: number;
    is_acknowledged: boolean;
    /** It makes up for a restored backup, so only a refusal is news to the person. */
    is_repair: boolean;
  }

  interface Held {
    table: Table;
    generation: number;
    record: Row;
  }

  interface Picture {
    bytes: ArrayBuffer;
    type: string;
  }

  /** A change with, if it is a photo, the file. */
  type Parcel = { change: Sent; picture?: Picture };

  interface Stores {
    records: Held;
    queue: Entry;
    journal: Entry;
    photos: Picture;
    notices: Notice & { place: number };
    kept: unknown;
  }

  type Key = (string | number)[];

  type Stored = [store: keyof Stores, key: Key, value: Stores[keyof Stores]];

  /** All that an account had on the device. */
  interface Contents {
    shelf: Shelf;
    rows: Stored[];
    pictures: [url: string, picture: Picture][];
  }

  /** `Contents`, encrypted. `id` is new at each locking, and `name` is the same. */
  interface Box {
    id: string;
    name: string;
    has_unsent: boolean;
    parts: { iv: BufferSource; data: ArrayBuffer }[];
  }

  /** A key is an account's id and then the value's own. A key's start names all under it. */
  interface Transaction {
    device: Device;
    get<Name extends keyof Stores>(store: Name, key: Key): Promise<Stores[Name] | undefined>;
    list<Name extends keyof Stores>(store: Name, start: Key): Promise<Stores[Name][]>;
    listKeys(store: keyof Stores, start: Key): Promise<Key[]>;
    put<Name extends keyof Stores>(store: Name, key: Key, value: Stores[Name]): void;
    remove(store: keyof Stores, start: Key): void;
  }

  interface Store {
    read<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
    write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
    clear(listSpared: (transaction: Transaction) => Promise<Stored[]>): Promise<void>;
    close(): void;
  }

  interface Page {
    account: Account;
    records: (Row & { table: Table })[];
    deletions: { table: Table; id: string }[];
    cursor: string;
    now: string;
    more: boolean;
    reset: boolean;
    csrf_token: string | null;
  }

  interface Answer {
    results: { id: string; outcome: Outcome; message: string | null; errors?: object }[];
    cursor: string | null;
  }

  /** Where the device stood when it asked. An answer counts only if it stands there still. */
  interface Address {
    account: string;
    cursor: string | null;
  }

  interface Server {
    pull(cursor: string | null): Promise<Page>;
    push(to: Address & { device: string }, entries: Entry[]): Promise<Answer>;
    pushPhoto(to: Address, entry: Entry, picture: Picture): Promise<Answer>;
    fetchOutlook(): Promise<Outlook & { account: Account }>;
  }

  interface Parts extends Required<Pick<Options, "now" | "pageSize" | "findPicture">> {
    store: Store;
    server: Server;
  }

  /** Records while waiting changes are laid over them. `today` is the date of the one in hand. */
  interface Draft extends Records {
    /** Marks a row as changed after every other. */
    touch(row: Row): void;
    /** What a row needs to be the newest. */
    start(id?: string): Row;
  }

  type Effects = {
    [Action in Sent["action"]]?: (draft: Draft, change: Extract<Sent, { action: Action }>) => void;
  };
}
