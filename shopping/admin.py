"""The store directory in the admin. People's own stores and wishes do not appear."""

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from shopping.links import HOW_TO_SEARCH, clean_link, clean_search_link
from shopping.models import ListedStore
from shopping.queries.wishes import find_listed_store


class ListedStoreForm(forms.ModelForm[ListedStore]):
    url = forms.CharField(label=_("Website"), widget=forms.TextInput({"class": "vURLField"}))
    search_url = forms.CharField(
        label=_("Its search"),
        required=False,
        help_text=HOW_TO_SEARCH,
        widget=forms.TextInput({"class": "vURLField"}),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if (twin := find_listed_store(name)) and twin != self.instance:
            raise forms.ValidationError(_("“%s” is already in the directory.") % twin.name)
        return name

    def clean_url(self) -> str:
        return clean_link(self.cleaned_data["url"])

    def clean_search_url(self) -> str:
        text = self.cleaned_data["search_url"]
        return clean_search_link(text) if text else ""


@admin.register(ListedStore)
class ListedStoreAdmin(admin.ModelAdmin[ListedStore]):
    form = ListedStoreForm
    list_display = ["name", "url", "is_featured"]
    list_filter = ["is_featured"]
    search_fields = ["name", "url"]
    ordering = ["name"]
