"""The two ways to get a result: let the engine choose, or have it explain your own choice."""

from collections.abc import Sequence

from styling.engine.day import prepare_day
from styling.engine.purpose import CannotDressError
from styling.engine.report.assembly import assemble_error, assemble_result
from styling.engine.request import Request
from styling.engine.result import Result
from styling.engine.selection.dressing import dress, dress_exactly


def suggest(request: Request) -> Result:
    """Run the seven steps. The same request always gives the same result."""
    try:
        return assemble_result(dress(prepare_day(request)))
    except CannotDressError as error:
        return assemble_error(request, error)


def explain_outfit(request: Request, item_ids: Sequence[str]) -> Result:
    """The full result for exactly these pieces, less any that the request rejects."""
    try:
        return assemble_result(dress_exactly(prepare_day(request), item_ids=item_ids))
    except CannotDressError as error:
        return assemble_error(request, error)
