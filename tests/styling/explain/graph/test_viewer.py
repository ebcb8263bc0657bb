import html
import json
import re
import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from lab.evaluation.closets import draw_closet
from styling.explain.graph.knowledge import Facts, build_graph
from styling.explain.graph.panel import describe_node
from styling.explain.graph.rings import CELL
from styling.explain.graph.scene import (
    LENSES,
    MOST_ITEMS,
    choose_nodes,
    stage_knowledge,
    thin_items,
)
from styling.explain.graph.schema import EdgeType, Layer, NodeType
from styling.explain.queries.graph import Filters, load_graph
from tests.clothes import add
from tests.styling.engine.wardrobes import ask
from wardrobe.models import Item
from wardrobe.services.starters import add_basics, list_basics, load_demo

PANEL = {"HX-Request": "true", "HX-Target": "graph-panel"}


def read_scene(answer):
    return json.loads(html.unescape(re.search(r'data-scene="([^"]*)"', answer.text)[1]))


def list_labels(answer):
    return {node["label"] for node in read_scene(answer)["nodes"]}


@pytest.fixture(scope="module")
def large():
    return build_graph(Facts(person_id="1", request=ask(*draw_closet(Random(0), 500))))


@pytest.mark.parametrize("view", LENSES)
def test_no_two_nodes_overlap_at_500_items(large, view):
    lens = LENSES[view]
    found = choose_nodes(large, lens=lens, filters=Filters(), words="")
    for most in (48, MOST_ITEMS):
        shown = thin_items(found, lens=lens, most=most, focus_id="")
        places = stage_knowledge(shown, lens=lens).places
        assert places.keys() == shown.nodes.keys()
        assert min(abs(one - two) for one, two in combinations(places.values(), 2)) > CELL - 1


def test_a_large_closet_opens_on_a_few_of_each_type_and_one_line_to_each(large):
    lens = LENSES["type"]
    found = choose_nodes(large, lens=lens, filters=Filters(), words="")
    shown = thin_items(found, lens=lens, most=48, focus_id="")
    assert len(shown.list_nodes(NodeType.ITEM)) == len(shown.edges) == 48
    assert sorted(Counter(edge.target for edge in shown.edges).values()) == [6, 7, 7, 7, 7, 7, 7]


def test_the_page_says_what_it_leaves_out_and_can_show_it(closet, pages):
    load_demo(closet=closet)
    add_basics(closet=closet, names=list(list_basics()))
    opening, whole = pages.get("/graph/"), pages.get("/graph/", {"all": 1})
    count = Item.objects.count()
    assert f"Showing 48 of {count} pieces" in opening.text
    assert [sum(bool(n["picture"]) for n in read_scene(a)["nodes"]) for a in (opening, whole)] == [
        48,
        count,
    ]
    worn = load_graph(closet).list_neighbors("outfit:today", EdgeType.CONTAINS_ITEM)
    assert {node.id for node in worn} <= {node["id"] for node in read_scene(opening)["nodes"]}


def test_the_list_holds_what_the_picture_holds(pages, items):
    for path in (*(f"?view={view}" for view in LENSES), "?node=step:6", "reasoning/", "learning/"):
        answer = pages.get(f"/graph/{path}")
        listed = set(re.findall(r'data-show="([^"]+)"', answer.text))
        assert listed == {node["id"] for node in read_scene(answer)["nodes"]}, path


def test_search_and_filters_look_through_the_whole_graph(pages, items):
    assert list_labels(pages.get("/graph/", {"q": "CRE blou", "layer": "user_behavior"})) == {
        "Cream blouse"
    }
    assert list_labels(pages.get("/graph/", {"q": "umbrella"})) == {"Rain", "Weather", "Wind"}
    assert list_labels(pages.get("/graph/", {"type": "FavoriteStore"})) == {"Boots"}
    assert "Nothing in the graph matches" in pages.get("/graph/", {"q": "zeppelin\0"}).text
    stale = pages.get("/graph/", {"node": "item:gone"}, follow=True)
    assert "has no node “item:gone”" in stale.text


def test_every_panel_leads_to_a_page_that_opens(closet, pages, items):
    graph = load_graph(closet)
    samples = {node.type: node for node in graph.nodes.values()}
    doors = {type: describe_node(n, graph=graph, closet=closet).door for type, n in samples.items()}
    assert doors[NodeType.ITEM][1] == f"/closet/{items['shirt'].uid}/"
    assert doors[NodeType.RULE][1] == "/rules/privacy-guidelines/#R8"
    for _label, url in filter(None, doors.values()):
        assert pages.get(url).status_code == 200, url


def test_the_panel_comes_alone_to_a_script_and_in_the_page_without_one(pages, items):
    query = {"show": f"item:{items['chinos'].uid}"}
    alone, whole = pages.get("/graph/", query, headers=PANEL), pages.get("/graph/", query)
    assert "data-scene" not in alone.text
    assert all("<dt>Wears</dt><dd>9</dd>" in answer.text for answer in (alone, whole))
    assert "no longer in this graph" in pages.get("/graph/", {"show": "x"}, headers=PANEL).text


def test_a_name_stays_text(closet, pages):
    name = '</script><img src=x> "shirt"'
    item = add(closet, name, kind="shirt")
    answer = pages.get("/graph/", {"node": f"item:{item.uid}", "show": f"item:{item.uid}"})
    assert "<img src=x>" not in answer.text
    assert name in list_labels(answer)


def test_the_trail_leads_to_the_reasoning_of_that_very_outfit(pages, items):
    today = pages.get("/", {"occasion": "dinner"}).text
    link = html.unescape(re.search(r'href="(/graph/reasoning/[^"]*)"', today)[1])
    assert "Outfit: Dinner" in list_labels(pages.get(link))


def test_an_empty_closet_still_has_its_graphs(pages):
    for path in ("", "reasoning/", "reasoning/?sentence=blorp", "?node=type:top&hops=0"):
        assert read_scene(pages.get(f"/graph/{path}"))["nodes"], path


def test_only_the_viewer_loads_the_library_and_its_package_is_never_imported(pages):
    paths = ("/", "/more/", "/lessons/", "/rules/", "/graph/")
    assert [path for path in paths if "vis-network" in pages.get(path).text] == ["/graph/"]
    assert "gravis" not in sys.modules


def test_the_whole_schema_has_everyday_words():
    assert all(str(each.label) for each in (*Layer, *NodeType))
    assert all(str(each.outward) and str(each.inward) for each in EdgeType)
