import pytest

from lab.training.dataset import MODEL_LABELS, Part, interleave_contributors, list_photos, read_rows
from lab.training.kinds import find_taught_kind
from wardrobe.vision.heads import load_head


@pytest.fixture
def folder(tmp_path):
    sizes = {f"person {n}": 3 for n in range(30)} | {"dealer": 100}
    rows = [f"{name} {n}.jpg,{name},top" for name, size in sizes.items() for n in range(size)]
    (tmp_path / "labels.csv").write_text("\n".join(["photo,contributor,type", *rows]))
    return tmp_path


def test_nobody_s_photos_fall_in_two_parts(folder):
    people = [{photo.contributor for photo in list_photos(folder, part)} for part in Part]
    assert all(people)
    assert sum(map(len, people)) == len(set.union(*people)) == 31


def test_someone_with_very_many_photos_is_never_measured_on(folder):
    assert "dealer" in {photo.contributor for photo in list_photos(folder, Part.FIT)}


def test_a_first_few_photos_come_from_as_many_people(folder):
    first = interleave_contributors(list_photos(folder, *Part))[:31]
    assert len({photo.contributor for photo in first}) == 31


def test_the_shipped_head_knows_exactly_the_kinds_that_the_labels_teach():
    taught = {find_taught_kind(row["kind"] or None) for row in read_rows(MODEL_LABELS).values()}
    assert taught - {None} == set(load_head("kind").labels)
