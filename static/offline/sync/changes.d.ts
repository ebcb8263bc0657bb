// What a person can do on a device. A new row's id may be left out, and is then chosen.

declare namespace Sync {
  type Change =
    | { action: "add_item"; item_id?: string; fields: Partial<ItemFields> }
    /** Only the fields that the person changed. */
    | { action: "edit_item"; item_id: string; fields: Partial<ItemFields> }
    | { action: "delete_item"; item_id: string }
    | { action: "restore_item"; item_id: string }
    | {
        action: "record_wear";
        wear_id?: string;
        item_ids: string[];
        date: string;
        occasion?: string | null;
        event?: string | null;
      }
    | { action: "delete_wear"; wear_id: string }
    | { action: "put_in_basket"; item_ids: string[] }
    | { action: "take_out_of_basket"; item_ids: string[] }
    | { action: "finish_wash"; item_ids: string[]; date: string }
    | { action: "undo_wash"; item_ids: string[]; date: string }
    | {
        action: "settle_outfit";
        date: string;
        key: string;
        item_ids: string[];
        role?: string;
        wear_id?: string;
      }
    | {
        action: "reject_piece";
        date: string;
        key: string;
        item_id: string;
        /** The whole outfit that it was rejected from. */
        outfit_ids: string[];
        /** What the outfit becomes, if it was settled. */
        item_ids?: string[];
        wear_id?: string;
        reason?: string;
        is_permanent?: boolean;
      }
    | { action: "undo_step"; date: string; key: string }
    | { action: "start_over"; date: string; key: string }
    | { action: "pick_weather"; date: string; pick: string | null }
    | { action: "use_capsule"; capsule_id: string | null }
    | { action: "tick_entry"; entry_id: string; is_packed: boolean };

  /** Made by `queuePhoto`. */
  type PhotoChange = { action: "add_photo"; item_id: string; original_sha256?: string };

  /** `in_bin`: the item had been deleted, and has the edit there. `overtaken`: part did not stand. */
  type Outcome = "applied" | "refused" | "in_bin" | "overtaken";
}
