"""The pages that work offline. Each shell is a page without data, which the device fills in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from styling.device.today import CARRIED_ROUTES, describe_today
from wardrobe.models.item import MAX_TAG_LENGTH, MAX_TAGS
from wardrobe.pages.closet import FilterForm
from wardrobe.pages.item_form import ItemForm
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vision.pictures import MAX_BYTES
from wardrobe.vocabulary.terms import Availability, Slot


@dataclass(frozen=True)
class Shell:
    """Stands in for the route called `name`, from the template of that name.

    `carries` are the routes of the server's own forms that it can take over, when the connection
    goes between opening a page and sending its form.
    """

    name: str
    carries: tuple[str, ...] = ()
    describe: Callable[[], dict[str, Any]] = dict

    def render(self) -> str:
        context = {"shell": self.name, **self.describe()}
        return render_to_string(f"device/{self.name}.html", context)


def _describe_closet() -> dict[str, Any]:
    return {"form": FilterForm({"type": ""})}


def _describe_item() -> dict[str, Any]:
    form = ItemForm(None, vocabulary=load_vocabulary())
    # Only the server can think of a name.
    form.fields["name"].required, form.fields["name"].help_text = True, ""
    limits = {"most_tags": MAX_TAGS, "longest_tag": MAX_TAG_LENGTH}
    return {"form": form, "availabilities": list(Availability), **limits}


def _describe_adding() -> dict[str, Any]:
    return {"max_bytes": MAX_BYTES, "max_megabytes": MAX_BYTES >> 20}


SHELLS = [
    Shell("today", carries=CARRIED_ROUTES, describe=describe_today),
    Shell("closet", describe=_describe_closet),
    Shell("item", carries=("item", "set_availability", "delete_item"), describe=_describe_item),
    Shell("add", describe=_describe_adding),
    Shell("laundry", carries=("put_in_basket", "take_from_basket", "finish_wash")),
    Shell("trips"),
    Shell("trip", describe=lambda: {"slots": list(Slot)}),
    Shell("device"),
]
# What every other address shows when the server cannot be reached.
UNREACHABLE = Shell("unreachable")
