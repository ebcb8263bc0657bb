"""What every template gets: the site's own markup for forms, and tags that need no loading."""

from django import template
from django.forms.renderers import TemplatesSetting
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("site/icons.svg"),
        name,
    )


@register.simple_tag
def is_site_new() -> bool:
    return not User.objects.exists()


@register.filter
def humanize_term(term: str) -> str:
    """`in_laundry` reads "In laundry"."""
    return term.replace("_", " ").capitalize()


class FormRenderer(TemplatesSetting):
    form_template_name = "site/_form.html"
    field_template_name = "site/_field.html"
