import json

import pytest
from django.core.management import CommandError, call_command

from tests.wardrobe.vision.drawn import draw_photo, encode


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "shirt.jpg"
    path.write_bytes(encode(draw_photo(), "JPEG"))
    return str(path)


def classify(capsys, *arguments):
    call_command("classify", *arguments)
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_classify_prints_a_line_a_file_and_goes_on_past_bad_ones(backbone_alone, capsys, photo):
    missing, unreadable, line = classify(capsys, "nowhere.jpg", __file__, photo)
    assert set(missing) == set(unreadable) == {"file", "error"}
    assert set(line) == {"file", "type", "kind", "confidence", "needs_review", "colors", "pieces"}
    assert (line["file"], line["type"], line["colors"][0]["basic"]) == (photo, "top", "blue")
    assert set(line["colors"][0]) == {"name", "basic", "hex", "weight"}


def test_classify_with_no_model_holds_each_photo_and_overwrites_none(
    no_models, capsys, photo, tmp_path
):
    lines = classify(capsys, photo, photo, "--quick", "--cutouts", str(tmp_path / "out"))
    assert [(line["type"], line["needs_review"]) for line in lines] == [(None, True)] * 2
    written = {path.name for path in (tmp_path / "out").glob("*.picture.*")}
    assert written == {"shirt.picture.webp", "shirt.2.picture.webp"}


def test_fetch_models_succeeds_without_rembg_and_says_what_that_costs(backbone_alone, capsys):
    call_command("fetch_models", "--check")
    printed = capsys.readouterr()
    assert "dinov2-small is ready" in printed.out
    assert "guessed less well" in printed.err
    assert "keep their quick cut-outs" in printed.err


def test_fetch_models_fails_for_want_of_the_backbone_only_when_asked_to(no_models):
    call_command("fetch_models")
    with pytest.raises(CommandError, match="dinov2-small is missing"):
        call_command("fetch_models", "--check")
