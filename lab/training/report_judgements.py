"""Reads what was judged by eye from contact sheets, and kept in `judgements/`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lab.training.contact_sheet import Method
from lab.training.dataset import read_rows

_FOLDER = Path(__file__).parent / "judgements"


def report_cutouts() -> Iterator[str]:
    rows = read_rows(_FOLDER / "cutouts.csv").values()
    yield f"Cut-outs with a visible fault, as recorded for {len(rows)} photos"
    for method in Method:
        faults = Counter(row[method] for row in rows if row[method])
        yield f"  {method:<8}{faults.total():3}  ({faults['missing']} with a part missing)"
