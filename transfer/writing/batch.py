"""Some entries, written in the one transaction that also records how far the import has come."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from accounts.models import OwnedRow, Tombstone
from transfer.entries import INVALID, MAX_PROBLEMS, Entry, explain
from transfer.models import Import, Trace


class Batch:
    """The entries share a model. One that is neither added nor refused was already known."""

    def __init__(self, *, job: Import, entries: Sequence[Entry]) -> None:
        self.job, self.closet, self._entries = job, job.closet, entries
        self.added: set[Entry] = set()
        self.updated: set[Entry] = set()
        self._traces: list[Trace] = []

    def list_new(self) -> list[Entry]:
        usable = {entry.uid: entry for entry in reversed(self._entries) if not entry.problem}
        rows = self._entries[0].model.objects.of(self.closet).filter(uid__in=usable)
        known = set(rows.values_list("uid", flat=True))
        return [e for e in self._entries if usable.get(e.uid) is e and e.uid not in known]

    def list_changed(self) -> list[Entry]:
        """The known entries that differ from their pieces, if the person asked to update those."""
        return [e for e in self._entries if e.changes and self.job.options.get("update")]

    @contextmanager
    def write(self) -> Iterator[list[Entry]]:
        """Lock the closet and yield the new entries. Store files first: a bucket can be slow."""
        with self.closet.lock():
            new = self.list_new()
            # To import something again is to ask for it back.
            Tombstone.objects.filter(closet=self.closet, uid__in=[e.uid for e in new]).delete()
            yield new
            self._save_progress(new=set(new))

    @contextmanager
    def refuse_if_invalid(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except INVALID as error:
            entry.problem = explain(error)

    def trace(self, row: OwnedRow, *, before: Mapping[str, Any] | None = None) -> None:
        """Remember that a row was added or, given its fields as they were, changed."""
        table = row._meta.label_lower
        self._traces.append(Trace(job=self.job, table=table, uid=row.uid, before=before))

    def _save_progress(self, *, new: set[Entry]) -> None:
        job, added = self.job, Counter(self.job.added)
        for entry in self._entries:
            if entry.problem:
                job.refused += 1
            elif entry.subject and entry in self.added:
                added[entry.subject] += 1
            elif entry in self.updated:
                job.updated += 1
            elif entry.subject:
                job.known += 1
            if entry.problem or entry in new or entry in self.updated:
                job.problems += entry.list_problems()
        job.added, job.problems = dict(added), job.problems[:MAX_PROBLEMS]
        job.position, job.attempts = job.position + len(self._entries), 0
        job.save_held()
        Trace.objects.bulk_create(self._traces)
