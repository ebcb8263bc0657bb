"""Lists the project's files that one request for Today runs through, once its caches are warm.

python -m lab.bench.today_files
"""

import sys
import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import FrameType

from lab.bench.site import open_scratch_site

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = (
    *("accounts", "offline", "operations", "shopping", "styling"),
    *("transfer", "wardrobe", "wearly_lib", "wearly_site"),
)


def count_calls(run: Callable[[], object]) -> dict[str, int]:
    """How many calls each of the product's files takes, on any thread."""
    calls: Counter[str] = Counter()

    def note(frame: FrameType, event: str, _argument: object) -> None:
        if event == "call":
            calls[frame.f_code.co_filename] += 1

    threading.setprofile(note)
    sys.setprofile(note)
    try:
        run()
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    return {
        str(Path(name).relative_to(ROOT)): count
        for name, count in sorted(calls.items())
        if any(Path(name).is_relative_to(ROOT / package) for package in PACKAGES)
    }


def main() -> None:
    with open_scratch_site():
        from tests.people import open_closet, sign_in
        from wardrobe.services.starters import load_demo

        closet = open_closet("today@example.com")
        load_demo(closet=closet)
        pages = sign_in(closet)
        if not pages.get("/").context["result"].outfit:
            raise SystemExit("Today shows no outfit.")
        calls = count_calls(lambda: pages.get("/"))
    for name, count in calls.items():
        print(f"{name:48} {count:7} calls")
    print(f"\n{len(calls)} files")


if __name__ == "__main__":
    main()
