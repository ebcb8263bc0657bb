"""The wardrobe in the admin: the photo queue, and items for those who may see them."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.staff import may_open_closets
from wardrobe.models import Item, Job, Photo, Rendition
from wardrobe.queries import workload
from wardrobe.queries.items import sign_picture
from wardrobe.services.queue import retry_photo
from wearly_lib.admin_pages import show_admin_page
from wearly_lib.jobs import JobStatus


@admin.register(Item)
class ItemAdmin(admin.ModelAdmin[Item]):
    list_display = ["name", "picture", "owner", "kind", "color", "classification_status"]
    list_select_related = ["closet__owner", "cover"]
    search_fields = ["name", "closet__owner__email"]
    ordering = ["-id"]
    show_full_result_count = False
    fields = [
        *("name", "picture", "owner", "type", "kind", "color", "pattern", "sleeve", "style"),
        *("formality", "classification_status", "set_by_person", "created_at", "binned_at"),
    ]

    def has_view_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return may_open_closets(request.user)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_open_closets(request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return False

    @admin.display(description=_("Owner"))
    def owner(self, item: Item) -> str:
        return item.closet.owner.email

    @admin.display(description=_("Picture"))
    def picture(self, item: Item) -> str:
        is_shown = not item.binned_at and not (item.cover and item.cover.has_person_uncut)
        link = is_shown and sign_picture(item.cover, Rendition.THUMBNAIL)
        return format_html('<img class="thumbnail" src="{}" alt="">', link) if link else ""


_LOOKUPS = frozenset({"status__exact", "job__exact", "job__isnull"})


@admin.register(Photo)
class PhotoAdmin(admin.ModelAdmin[Photo]):
    list_display = ["id", "created_at", "status", "owed", "attempts", "error"]
    list_display_links = None
    list_filter = ["status", "job"]
    ordering = ["-id"]
    actions = ["retry"]

    def get_urls(self) -> list[URLPattern]:
        """Of Django's pages only the list: a photo's own would lead to its item."""
        guard = self.admin_site.admin_view
        return [
            path("overview/", guard(self.show_overview), name="photo_overview"),
            path("corrections/", guard(self.show_corrections), name="corrections"),
            *(url for url in super().get_urls() if url.name == "wardrobe_photo_changelist"),
        ]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, *(["its_item"] if may_open_closets(request.user) else [])]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so tell what a photo shows or whose it is."""
        return lookup in _LOOKUPS

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Photos")})

    def show_overview(self, request: HttpRequest) -> HttpResponse:
        backlog = workload.measure_backlog()
        context = {
            "title": _("Overview"),
            "backlog": backlog,
            "longest_wait": round(backlog.longest_wait.total_seconds()),
            "timings": workload.summarize_timings(),
            "recent": workload.RECENT_PHOTOS,
        }
        return show_admin_page(self, request, "admin/overview.html", context)

    def show_corrections(self, request: HttpRequest) -> HttpResponse:
        context = {
            "title": _("Corrected guesses"),
            "corrections": workload.count_corrections(),
            "recent": workload.RECENT_ITEMS,
        }
        return show_admin_page(self, request, "admin/corrections.html", context)

    @admin.display(description=_("Job"), ordering="job")
    def owed(self, photo: Photo) -> str:
        return Job(photo.job).label if photo.job else ""

    @admin.display(description=_("Item"))
    def its_item(self, photo: Photo) -> str:
        link = reverse("admin:wardrobe_item_change", args=[photo.item_id])
        return format_html('<a href="{}">{}</a>', link, _("Open"))

    @admin.action(description=_("Try failed photos again"), permissions=["change"])
    def retry(self, request: HttpRequest, photos: QuerySet[Photo]) -> None:
        failed = photos.filter(status=JobStatus.FAILED).select_related("closet")
        count = sum(retry_photo(photo=photo) for photo in failed)
        text = ngettext("%d photo is queued again.", "%d photos are queued again.", count)
        self.message_user(request, text % count)
