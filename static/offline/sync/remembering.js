// Reading a large closet out of IndexedDB takes longer than dressing from it.

/**
 * Makes a reading transaction list the records from memory, until any tab writes one.
 * @returns {(transaction: Sync.Transaction) => Sync.Transaction}
 */
export function rememberRecords() {
  /** @type {{name: string, held: Sync.Held[]} | null} */
  let last = null;

  /** @param {Sync.Transaction} transaction @param {Sync.Key} start */
  async function listRecords(transaction, start) {
    const name = JSON.stringify([transaction.device.record_writes, start]);
    if (last?.name !== name) last = { name, held: await transaction.list("records", start) };
    // Copies, because a reader lays the queue over them, by replacing whole fields.
    return last.held.map((each) => ({ ...each, record: { ...each.record } }));
  }

  return (transaction) => ({
    ...transaction,
    list: (store, start) =>
      store === "records" && start.length === 1
        ? /** @type {Promise<any[]>} */ (listRecords(transaction, start))
        : transaction.list(store, start),
  });
}
