"""A program that takes a workbook on standard input, and prints its filled cells as JSON.

calamine keeps a tab as one full rectangle, so a tiny file with a cell in the far corner asks for
gigabytes. A process of its own can be given a limit, and takes nothing with it if it dies.
"""

import io
import json
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from python_calamine import CalamineError, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

_MAX_MEMORY = 2**30


def _write_cell(value: object) -> str | float:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, date):
        return value.isoformat()[:10]
    return value if isinstance(value, int | float) and not isinstance(value, bool) else str(value)


def _print_tabs(*, max_rows: int, max_bytes: int) -> None:
    book, tabs = load_workbook(io.BytesIO(sys.stdin.buffer.read())), []
    for tab in book.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            rows = []
            table: Sequence[Sequence[object]] = sheet.to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for number, values in enumerate(table, start=1):
                if cells := [(n, _write_cell(each)) for n, each in enumerate(values) if each != ""]:
                    rows.append((number, cells))
                    max_rows -= 1
                    if max_rows < 0:
                        sys.exit("too many rows")
            tabs.append((tab.name, tab.visible != SheetVisibleEnum.Visible, rows))
    text = json.dumps(tabs, ensure_ascii=False).encode()
    if len(text) > max_bytes:
        raise MemoryError
    sys.stdout.buffer.write(text)


if __name__ == "__main__":
    # macOS does not take this limit.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        _print_tabs(max_rows=int(sys.argv[1]), max_bytes=int(sys.argv[2]))
    except CalamineError as error:
        sys.exit(str(error))
