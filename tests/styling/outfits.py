"""Saving an outfit, and taking a step back."""


def save(api, ids, **more):
    return api.post("/api/v1/outfits/", {"item_ids": ids, **more}, format="json")


def undo(pages, page):
    *_, toast = page.context["messages"]
    return pages.post(toast.extra_tags, follow=True)
