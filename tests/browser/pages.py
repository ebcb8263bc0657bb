"""Every page that axe looks at. tests/routes/test_axe_list.py fails when one is left out."""

from datetime import UTC, datetime, timedelta

from tests.routes.furnishing import ID, WORDING_ID

TODAY = datetime.now(UTC).date()
SIGNED_OUT = [
    *("/accounts/login/", "/accounts/signup/", "/accounts/inactive/", "/accounts/confirm-email/"),
    *("/accounts/password/reset/", "/accounts/password/reset/done/"),
    *("/accounts/password/reset/key/1-expired/", "/accounts/password/reset/key/done/"),
    *("/accounts/confirm-email/expired/", "/accounts/3rdparty/login/cancelled/"),
    "/lessons/layers/",
]
# Pages that answer with an error, and its status.
REFUSALS = {
    "/nowhere/": 404,
    "/accounts/invitation/expired/": 404,
    "/accounts/3rdparty/login/error/": 401,
}
# Pages that look quite different before there are any clothes.
EMPTY = [
    *("/", "/closet/", "/closet/review/", "/closet/bin/", "/plan/", "/outfits/", "/trips/"),
    *("/laundry/", "/insights/", "/gaps/", "/wishlist/", "/graph/", "/calendars/"),
    *("/capsules/", "/capsules/proposal/"),
]
FURNISHED = {
    "today": [
        *("/", "/?sentence=blorp", f"/today/{ID}/", "/why-not/", "/more/", "/device/"),
        *("/profile/", "/profile/fit/", "/profile/fit/cuts/", "/profile/colors/"),
        *("/profile/customs/", "/profile/taste/", "/place/", "/morning-email/"),
        "/notifications/",
    ],
    "closet": [
        *("/closet/", f"/closet/{ID}/", "/closet/add/", "/closet/add/basics/"),
        *("/closet/swap/?for=summer", "/closet/swap/?for=winter"),
        *("/closet/add/by-hand/", "/closet/review/", "/closet/bin/", "/laundry/"),
        *(f"/photos/{ID}/", f"/photos/{ID}/cut-out/", f"/photos/{ID}/boxes/"),
        *(f"/closet/{ID}/edit/", f"/closet/{ID}/outfits/", "/clear-out/"),
        *("/imports/", f"/imports/{ID}/"),
    ],
    "planning": [
        *("/plan/", "/journal/", f"/journal/{TODAY - timedelta(days=3)}/"),
        f"/selfies/{ID}/",
        *(f"/journal/{TODAY}/add/", "/outfits/", "/outfits/new/"),
        *(f"/outfits/{ID}/", f"/outfits/{ID}/edit/", f"/outfits/{ID}/copy/"),
        *("/lookbooks/new/", f"/lookbooks/{ID}/", f"/lookbooks/{ID}/edit/"),
        *("/capsules/", "/capsules/new/", "/capsules/proposal/"),
        *(f"/capsules/{ID}/", f"/capsules/{ID}/edit/"),
        *("/trips/", "/trips/add/", f"/trips/{ID}/", f"/trips/{ID}/edit/"),
        *("/calendars/", "/calendars/add/", f"/calendars/{ID}/"),
        *("/calendars/events/add/", f"/calendars/events/{ID}/"),
        *("/calendars/routine/add/", f"/calendars/routine/{ID}/"),
    ],
    "buying": [
        *("/insights/", "/insights/unworn/", "/gaps/", "/should-i-buy/", f"/should-i-buy/{ID}/"),
        *("/wishlist/", "/wishlist/add/", f"/wishlist/{ID}/", f"/scouting/{ID}/"),
        *("/stores/", f"/stores/{ID}/", "/link/"),
    ],
    "learning": [
        *("/rules/", "/rules/weather-rules/", "/lessons/", "/lessons/layers/", "/glossary/"),
        *("/graph/?show=type:top", "/graph/reasoning/", "/graph/learning/"),
        *("/ask/?q=what+goes+with+my+jeans", "/assistant/", f"/assistant/proposals/{ID}/"),
        f"/assistant/wordings/{WORDING_ID}/",
    ],
    "account": [
        *("/allowance/", "/accounts/tokens/", "/api/docs/", "/accounts/people/"),
        *("/accounts/password/change/", "/accounts/2fa/"),
        *("/accounts/reauthenticate/", "/accounts/3rdparty/", "/accounts/logout/"),
        "/accounts/delete/",
    ],
}
# Routes whose pages only a journey reaches, and the test that takes axe along on it.
ON_A_JOURNEY = {
    "morning-email/stop/<str:token>/": "test_accessibility.py",
    "accounts/oidc/sso/login/": "test_access.py",
    "accounts/3rdparty/signup/": "test_access.py",
    "accounts/2fa/authenticate/": "test_access.py",
    "accounts/2fa/reauthenticate/": "test_access.py",
    "accounts/2fa/totp/activate/": "test_access.py",
    "accounts/2fa/totp/deactivate/": "test_access.py",
    "accounts/2fa/recovery-codes/": "test_access.py",
    "accounts/2fa/recovery-codes/generate/": "test_access.py",
    "accounts/email/": "test_access.py",
    "accounts/email/<str:token>/": "test_access.py",
    "accounts/password/set/": "test_access.py",
}
# Pages that take a fault or a closed site to reach, and so are drawn directly.
ERROR_TEMPLATES = [
    *("400.html", "403.html", "403_csrf.html", "429.html", "500.html"),
    "accounts/reset_without_mail.html",
]
