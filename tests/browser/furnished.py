"""Runs inside a site's own `wearly shell`, to give it a closet with one of everything."""

import json

import pytest
from django.template.loader import render_to_string

from styling.planning.models import MorningEmail
from styling.planning.services.morning import locate_unsubscribe
from tests.browser.pages import ERROR_TEMPLATES, TODAY
from tests.people import open_closet, sign_in
from tests.routes import furnishing
from tests.wardrobe.photos.stand_in import use_stand_in
from wardrobe.services.starters import load_demo


def furnish_site():
    """Prints what a browser cannot find out for itself."""
    closet = open_closet("owner@example.com")
    closet.owner.set_password("linen and wool")
    closet.owner.save()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(furnishing, "MONDAY", TODAY)
        use_stand_in(patch)
        furnishing.furnish(closet)
    load_demo(closet=closet)
    words = {"reason": "Try again in a minute.", "cause": "The disk is full.", "request_id": "a1"}
    facts = {
        "cookies": {name: each.value for name, each in sign_in(closet).cookies.items()},
        "unsubscribe": locate_unsubscribe(MorningEmail.objects.of(closet).get()),
        "errors": {name: render_to_string(name, words) for name in ERROR_TEMPLATES},
    }
    print(json.dumps(facts))  # noqa: T201
