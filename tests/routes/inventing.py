"""Makes up request bodies from the OpenAPI schema."""

from functools import cache

from drf_spectacular.generators import SchemaGenerator

from tests.days import MONDAY
from tests.routes.furnishing import ID
from tests.wardrobe.photos.pictures import draw_photo

# Stands for the one id in a body that a test goes on to choose.
BLANK = "the-id-under-test"
_BY_FORMAT = {"uuid": str(ID), "date": str(MONDAY), "decimal": "1.00"}
_BY_TYPE = {"string": "shirt", "integer": 1, "number": 1.0, "boolean": True}
_BY_NAME = {
    "boxes": [[0, 0, 30, 80], [30, 0, 60, 80]],
    "url": "http://127.0.0.1:1/shirt",
    "fields": {"name": "Shirt", "type": "top"},
}
# What is inside each object that the schema leaves open.
_OPEN_SHAPES = {
    "fields": {"$ref": "#/components/schemas/ItemRequest"},
    "rejection_reasons": {"properties": {"item_id": {"type": "string"}}},
    **{
        name: {"properties": {}}
        for name in ("calendar_event", "weather", "fit_profile", "columns", "tabs")
    },
}


@cache
def load_schema():
    return SchemaGenerator().get_schema(public=True)


def list_body_shapes(operation):
    return {
        type: _resolve(each["schema"])
        for type, each in operation.get("requestBody", {}).get("content", {}).items()
    }


def invent(shape, name=""):
    """A value of that shape, with whatever is required."""
    shape = _resolve(shape)
    if name in _BY_NAME:
        return _BY_NAME[name]
    if "discriminator" in shape:
        choice, tag = next(_list_choices(shape))
        return invent(choice) | tag
    if "enum" in shape:
        return shape["enum"][0]
    if shape.get("format") == "binary":
        return draw_photo(mark=1)
    if shape.get("type") == "array":
        return [invent(shape["items"], name)] * shape.get("minItems", 1)
    if shape.get("type", "object") == "object":
        return {name: invent(shape["properties"][name], name) for name in shape.get("required", ())}
    if _takes_id(shape, name):
        return str(ID)
    return shape.get("example") or _BY_FORMAT.get(shape.get("format")) or _BY_TYPE[shape["type"]]


def leave_blanks(shape, name=""):
    """For each place that takes an id, however deep: its path, and a value with `BLANK` there."""
    shape = _resolve(shape)
    if "discriminator" in shape:
        for choice, tag in _list_choices(shape):
            yield from (((*tag.values(), *at), value | tag) for at, value in leave_blanks(choice))
    elif "oneOf" in shape:
        for choice in shape["oneOf"]:
            yield from leave_blanks(choice, name)
    elif shape.get("type") == "array":
        yield from ((at, [value]) for at, value in leave_blanks(shape["items"], name))
    elif "properties" in shape:
        yield from _leave_blank_fields(shape)
    elif shape.get("type", "object") == "object" and "enum" not in shape:
        assert name in _OPEN_SHAPES, f"Say in _OPEN_SHAPES which ids `{name}` can hold."
        yield from leave_blanks(_OPEN_SHAPES[name])
    elif _takes_id(shape, name):
        yield (), BLANK


def _leave_blank_fields(shape):
    # The id of a file that is sent in parts counts only with the part's place.
    place = {"offset": 0, "size": len(draw_photo(mark=1))}
    place = place if place.keys() <= shape["properties"].keys() else {}
    for name, each in shape["properties"].items():
        for at, value in leave_blanks(each, name):
            yield (name, *at), invent(shape) | place | {name: value}


def _resolve(shape):
    (shape,) = shape.get("allOf", [shape])
    name = shape.get("$ref", "").rpartition("/")[2]
    return load_schema()["components"]["schemas"][name] if name else shape


def _list_choices(shape):
    name, mapping = (shape["discriminator"][key] for key in ("propertyName", "mapping"))
    return (({"$ref": target}, {name: word}) for word, target in mapping.items())


def _takes_id(shape, name):
    return shape.get("format") == "uuid" or name.endswith(("_id", "_ids")) or name == "pin"
