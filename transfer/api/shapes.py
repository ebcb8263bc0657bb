"""An import as JSON: what a client may send, and what it gets back."""

import json
from typing import Any

from rest_framework import serializers

from transfer.limits import MAX_COLUMNS, MAX_FILE_BYTES
from transfer.models import Format, Status
from transfer.reading.sheets.columns import FIELDS
from transfer.reading.sheets.dates import DateOrder
from transfer.reading.sheets.layout import Use
from transfer.reading.text import ENCODINGS
from wearly_lib.api.fields import RangeField, TermField, TextOrNullField
from wearly_lib.api.input import StrictSerializer
from wearly_lib.prices import DecimalMark


class ChoicesField(serializers.DictField):
    """An object, which a multipart form sends as JSON text."""

    def get_value(self, dictionary: Any) -> Any:
        return dictionary.get(self.field_name, serializers.empty)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            try:
                data = json.loads(data)
            except (ValueError, RecursionError):
                self.fail("not_a_dict", input_type="text")
        columns = super().to_internal_value(data)
        if len(columns) > MAX_COLUMNS:
            raise serializers.ValidationError(f"Send {MAX_COLUMNS} of these at most.")
        name = serializers.CharField(max_length=200, trim_whitespace=False)
        return {name.run_validation(column): field for column, field in columns.items()}


class SwitchField(serializers.BooleanField):
    """A form that leaves it out does not switch it off."""

    default_empty_html = serializers.empty


class CorrectionSerializer(StrictSerializer):
    """How to read a sheet. What is left out is guessed."""

    columns = ChoicesField(
        child=serializers.ChoiceField(list(FIELDS), allow_null=True),
        required=False,
        help_text="A field, or null to leave it out, by a column's heading or number.",
    )
    header_row = serializers.IntegerField(
        min_value=0, max_value=2**20, required=False, allow_null=True, help_text="0 if it has none."
    )
    date_order = TermField(DateOrder, required=False, allow_null=True)
    decimal_mark = TermField(DecimalMark, required=False, allow_null=True)
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False, allow_null=True)
    tabs = ChoicesField(
        child=TermField(Use, allow_null=True),
        required=False,
        help_text="What a tab holds, or null to leave it out, by its title.",
    )
    sections = SwitchField(required=False, help_text="False reads a row such as TOPS as a piece.")
    update = SwitchField(required=False, help_text="Let known rows change their pieces.")  # type: ignore[assignment]


class UploadSerializer(CorrectionSerializer):
    file = serializers.FileField(allow_empty_file=True)
    preview = serializers.BooleanField(required=False, help_text="Stop before adding anything.")
    id = serializers.UUIDField(required=False, help_text="The same for all parts of one file.")
    offset = RangeField(0, MAX_FILE_BYTES, hint="It is where this part starts.", required=False)
    size = RangeField(1, MAX_FILE_BYTES, hint="It is the whole file's, in bytes.", required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(missing := {"id", "offset", "size"} - attrs.keys()) in (1, 2):
            problem = "A part of a file needs `id`, `offset` and `size`."
            raise serializers.ValidationError(dict.fromkeys(sorted(missing), problem))
        return attrs


class ProblemSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(allow_null=True, help_text="As a spreadsheet numbers it.")
    where = TextOrNullField(help_text="Null if it concerns the whole file.")
    message = serializers.CharField()


class ColumnSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    heading = serializers.CharField()
    field = serializers.ChoiceField(list(FIELDS), allow_null=True)
    examples = serializers.ListField(child=serializers.CharField())


class TabSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    rows = serializers.IntegerField()
    use = TermField(Use, allow_null=True)


class SampleSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField()
    brand = serializers.CharField(allow_null=True)
    price = serializers.CharField(allow_null=True)
    currency = serializers.CharField(allow_null=True)
    purchased_on = serializers.CharField(allow_null=True)


class PreviewSerializer(serializers.Serializer[Any]):
    new = serializers.DictField(child=serializers.IntegerField(), default=dict)
    known = serializers.IntegerField(default=0)
    binned = serializers.IntegerField(default=0, help_text="Of `known`, those in the bin.")
    changed = serializers.IntegerField(default=0, help_text="Of `known`, those that differ.")
    changes = ProblemSerializer(many=True, default=list, help_text="What `update` would do.")
    samples = SampleSerializer(many=True, default=list)
    columns = ColumnSerializer(many=True, default=list)
    header_row = serializers.IntegerField(allow_null=True)
    tabs = TabSerializer(many=True, default=list)
    sections = serializers.ListField(child=serializers.CharField(), default=list)
    encoding = serializers.CharField(allow_null=True, help_text="Null for a workbook.")
    questions = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By the field that answers each."
    )


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="uid")
    name = serializers.CharField()
    format = TextOrNullField(help_text=f"Once it is read: {', '.join(Format.values)}.")
    status = serializers.ChoiceField(Status.values)
    created = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="`known` and `refused` together.")
    problems = ProblemSerializer(many=True)
    added = serializers.DictField(child=serializers.IntegerField(), help_text="By subject.")
    known = serializers.IntegerField(help_text="Already in the closet.")
    updated = serializers.IntegerField(help_text="Known, and changed by `update`.")
    refused = serializers.IntegerField()
    position = serializers.IntegerField(help_text="Progress, out of `total`.")
    total = serializers.IntegerField()
    preview = PreviewSerializer()
    created_at = serializers.DateTimeField()
