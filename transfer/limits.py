"""How much is read from one file, and the error for a file that cannot be."""

MEGABYTE = 1024 * 1024

MAX_ROWS = 20_000
# How many columns a preview lists. The ones that are read come first.
MAX_COLUMNS = 200
MAX_WEARS = 100_000
MAX_PROBLEMS = 1_000
MAX_PHOTOS = 5_000
MAX_SHEET_BYTES = 20 * MEGABYTE
# One JSON file, or all the XML of a workbook: each is parsed into memory.
MAX_DOCUMENT_BYTES = 64 * MEGABYTE

# An export has up to five files for each photo.
MAX_MEMBERS = 50_000
# A ZIP may unpack to the allowance plus this many times its size. Pictures do not shrink at all.
MAX_GROWTH = 4
GROWTH_ALLOWANCE = 128 * MEGABYTE

# A file is kept in parts, so that no process holds a large one in memory.
PART_BYTES = 8 * MEGABYTE
MAX_FILE_BYTES = 256 * 1024 * MEGABYTE
# An export's files and records grow with its pictures, so their limits grow with its size.
_BYTES_PER_ALLOWANCE = 512 * MEGABYTE


def count_allowances(size: int) -> int:
    return 1 + size // _BYTES_PER_ALLOWANCE


class FileError(Exception):
    """Its text tells the person what is wrong with their file, and what to do."""
