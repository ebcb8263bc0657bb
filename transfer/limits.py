"""How much is read from one file, and the error for a file that cannot be."""

MEGABYTE = 1024 * 1024

MAX_ROWS = 20_000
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


class FileError(Exception):
    """Its text tells the person what is wrong with their file, and what to do."""
