from datetime import date

from accounts.models import Tombstone
from tests.clothes import add
from wardrobe.models import Wash
from wardrobe.services.bin import destroy_items
from wardrobe.services.items import update_item


def test_every_write_takes_the_closet_s_next_number(closet, stranger):
    first = add(closet, "Blue jeans")
    add(stranger, "Red dress")
    second = add(closet, "White shirt")
    edited = update_item(item=first, changes={"size": "32"})
    assert [second.change, edited.change] == [first.change + 1, first.change + 2]


def test_deleting_leaves_a_tombstone_for_the_row_and_for_those_that_hang_on_it(closet):
    item = add(closet, "Blue jeans")
    wash = Wash.objects.create(closet=closet, item=item, date=date(2026, 1, 1))

    destroy_items(closet=closet, items=[item])

    buried = Tombstone.objects.filter(closet=closet, change__gt=wash.change)
    assert set(buried.values_list("table", "uid")) == {
        ("wardrobe.item", item.uid),
        ("wardrobe.wash", wash.uid),
    }
