"""Shows staff how the photo queue is doing, and nothing of what is in the photos."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from wardrobe.models import Job, Photo
from wardrobe.queries.timings import RECENT_PHOTOS, summarize_timings
from wardrobe.services.queue import retry_photo


@admin.register(Photo)
class PhotoAdmin(admin.ModelAdmin[Photo]):
    change_list_template = "wardrobe/admin_photos.html"
    list_display = ["id", "created_at", "closet", "status", "owed", "attempts", "error", "stages"]
    list_display_links = None
    list_filter = ["status", "job"]
    list_select_related = ["closet"]
    ordering = ["-id"]
    actions = ["retry"]

    def get_urls(self) -> list[URLPattern]:
        """Only the list: a photo's own pages would lead to its item."""
        return [url for url in super().get_urls() if url.name == "wardrobe_photo_changelist"]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        context = {"title": _("Photos"), "timings": summarize_timings(), "recent": RECENT_PHOTOS}
        return super().changelist_view(request, context)

    @admin.display(description=_("Job"), ordering="job")
    def owed(self, photo: Photo) -> str:
        return Job(photo.job).name.capitalize() if photo.job else ""

    @admin.display(description=_("Milliseconds by stage"))
    def stages(self, photo: Photo) -> str:
        times = ", ".join(f"{stage} {time:.0f}" for stage, time in photo.timings.items())
        return format_html('<span class="nowrap">{}</span>', times)

    @admin.action(description=_("Try failed photos again"), permissions=["change"])
    def retry(self, request: HttpRequest, photos: QuerySet[Photo]) -> None:
        count = sum(retry_photo(photo=photo) for photo in photos)
        text = ngettext("%d photo is queued again.", "%d photos are queued again.", count)
        self.message_user(request, text % count)
