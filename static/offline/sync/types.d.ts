// The sync client's interface. records.d.ts has what it holds, and changes.d.ts what it takes.
//
//   import { openCloset } from "./sync/closet.js";   openCloset(options?) gives a Sync.Closet
//   import { keepSynced } from "./sync/schedule.js"; keepSynced(closet) syncs whenever it is due
//   import { countWearsSinceWash, findToday } from "./sync/laundry.js";

declare namespace Sync {
  interface Closet {
    /** The signed-in account's records, with the changes that still wait laid over them. */
    read(): Promise<Records>;
    /**
     * A text that stays the same only while `read` gives the same, and is far quicker to get. After
     * it come the values that were kept under these names, at that same moment.
     */
    readStamp(...names: string[]): Promise<[string, ...unknown[]]>;
    /** Resolves once the change is stored, and from then on `read` shows it. */
    change(change: Change): Promise<void>;
    /** Resolves to the item's id. Without `item_id` the photo starts a new, pending item. */
    queuePhoto(photo: { blob: Blob; sha256?: string; item_id?: string }): Promise<string>;
    /** Takes a photo out of the queue, once it has reached the server by another way. */
    withdrawPhoto(itemId: string): Promise<void>;
    /** The photo of an item that `has_waiting_photo`. */
    readPhoto(itemId: string): Promise<Blob | null>;

    /** Pulls, pushes and pulls again. Trouble does not reject: it is in the status. */
    sync(): Promise<Status>;
    readStatus(): Promise<Status>;
    /** Calls at once, and after anything changes in any tab. Returns the way to stop, which is true once. */
    subscribe(listener: (status: Status) => void): () => boolean;
    /** Forgets a notice that the person has seen. */
    dismiss(noticeId: string): Promise<void>;
    /** Queues a refused new item or photo once more, with what was refused for want of it. */
    sendAgain(noticeId: string): Promise<void>;

    /** Encrypts all that the account has here, until a sync finds it signed in again. */
    lock(): Promise<void>;
    /** Removes all but unsent work, which is locked, and stops every open tab until it loads again. */
    leave(): Promise<void>;
    holdsUnsentOfOthers(): Promise<boolean>;

    /** Any other value that belongs to the signed-in account, and must leave with it. */
    keep(name: string, value: unknown): Promise<void>;
    /** Keeps a value that was worked out from the closet, unless the stamp has moved since. */
    keepIfUnchanged(stamp: string, name: string, value: unknown): Promise<void>;
    recall(name: string): Promise<unknown>;
    close(): void;
  }

  /** Every default suits a page of the site, or its service worker. */
  interface Options {
    url?: string;
    fetch?: (url: string, init: RequestInit) => Promise<Response>;
    indexedDB?: IDBFactory;
    name?: string;
    now?: () => number;
    /** How many records a pull asks for, and how many changes a push carries. */
    pageSize?: number;
    /** Gives an item's picture. By default it looks in the browser's caches. */
    findPicture?: (url: string) => Promise<Blob | null>;
  }

  /** How this tab's last sync ended. After all but `synced`, the queue is as it was. */
  type Connection =
    | "unknown"
    | "synced"
    | "offline"
    | "signed_out"
    | "busy" // 429 or 503; see `retry_at`
    | "failed"
    | "cleared";

  interface Status {
    connection: Connection;
    is_syncing: boolean;
    /** Whose records `read` gives: the account that the server last named. Null if locked. */
    account: Account | null;
    /** The whole closet has arrived at least once. `change` rejects until `account` is known. */
    is_ready: boolean;
    /** Changes that the server has not acknowledged, photos included. */
    waiting: number;
    waiting_photos: number;
    notices: Notice[];
    /** Milliseconds by the device's clock. */
    synced_at: number | null;
    retry_at: number | null;
    /** Moves whenever `read` may answer differently. */
    revision: number;
  }

  interface Account {
    id: string;
    email: string;
  }

  /** A change that did not end as the person meant. It stays until it is dismissed. */
  interface Notice {
    id: string;
    outcome: Exclude<Outcome, "applied">;
    /** The server's sentence. Empty if a proxy refused the request without one. */
    message: string;
    /** The fields that it is about. A notice from an earlier version has none. */
    fields?: string[];
    /** The name of the item that it was about, or empty. */
    subject: string;
    /** A refused photo is kept, for `readPhoto`, until its notice is dismissed. */
    change: Change | PhotoChange;
  }
}
