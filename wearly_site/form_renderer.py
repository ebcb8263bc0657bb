"""Gives every form, allauth's included, the site's own markup."""

from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    form_template_name = "site/_form.html"
    field_template_name = "site/_field.html"
