import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

import styling
from shopping.models import Store
from shopping.queries.wishes import Favorite
from styling import engine
from styling.engine.edge.results import write_result
from styling.engine.packs import PACKS, RULES
from styling.engine.request import Profile
from styling.explain.graph.companions import build_reasoning_graph
from styling.explain.graph.knowledge import Facts, build_graph
from styling.explain.graph.schema import EdgeType, NodeType, write_graph
from styling.explain.queries.graph import load_graph
from tests.clothes import add
from tests.routes.furnishing import copy_rows
from tests.styling.engine.test_properties import draw_request
from tests.styling.engine.wardrobes import BASICS, ask, recall
from tests.styling.explain.graph.checks import check_graph
from wardrobe.services.starters import load_demo
from wardrobe.vocabulary.lookup import Palette

GRAPH = "/api/v1/graph/"


def export(*arguments):
    call_command("export_graph", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def list_ids(answer):
    check_graph(answer.json())
    return {node["id"] for node in answer.json()["nodes"]}


@pytest.fixture(scope="module")
def cases():
    requests = [draw_request(seed) for seed in range(100)]
    requests.append(ask(*BASICS, occasion=None, everyday_request="make me look thinner"))
    return [(request, engine.suggest(request)) for request in requests]


def test_every_edge_obeys_its_types_in_any_closet(cases):
    for request, result in cases:
        results = {} if result.error else {"1": write_result(result)}
        graph = build_graph(Facts(person_id="1", request=request, results=results))
        check_graph(write_graph(graph))
        check_graph(write_graph(build_reasoning_graph(request, result)))


def test_a_used_closet_has_every_type_of_node_and_edge(api, items):
    written = api.get(GRAPH).json()
    edges = check_graph(written)
    assert written["metadata"]["version"] == "0.1.0"
    assert written["metadata"]["layers"] == ["domain", "user_behavior", "runtime"]
    assert {n["type"] for n in written["nodes"]} == {t["id"] for t in written["node_types"]}
    assert {type for _, type, _ in edges} == {t["id"] for t in written["edge_types"]}
    assert (len(written["node_types"]), len(written["edge_types"])) == (17, 20)

    labels = {node["id"]: node["label"] for node in written["nodes"]}
    assert {
        ("White shirt", "HAS_TYPE", "Top"),
        ("Navy chinos", "HAS_COLOR", "Deep neutral"),
        ("White shirt", "SUITABLE_FOR", "Dinner"),
        ("You", "HAS_SKIN_TONE", "Warm olive"),
        ("Outfit: Work", "CONTAINS_ITEM", "Navy chinos"),
        ("Outfit: Work", "FLAGS_GAP", "Missing: shoes"),
        ("Turned down: Cream blouse", "REJECTS", "Cream blouse"),
    } <= {(labels[source], type, labels[target]) for source, type, target in edges}
    assert [labels[s] for s, type, _ in edges if type == "WISHLIST_CLOSES_GAP"] == [
        "Burgundy loafers"
    ]
    assert {target for _, type, target in edges if type == "PREFERS"} == {
        "color-family:deep-neutral",
        "color-family:cool-neutral",
    }


def test_weights_follow_wears_tags_and_choices(api, items):
    nodes = api.get(GRAPH).json()["nodes"]
    heavy = {node["label"]: node["weight"] for node in nodes if node["weight"] != 1}
    assert heavy == {
        "White shirt": 1.6,  # two wears and two occasions; gardening is none
        "Cream blouse": 1.1,
        "Grey polo": 1.1,
        "Navy chinos": 2.5,  # nine wears would make it 2.9
        "Top": 1.38,
        "Bottom": 1.25,
        "Cool neutral": 1.27,
        "Warm neutral": 1.11,
        "Deep neutral": 1.25,
        "Work": 1.63,
        "Dinner": 1.16,
        "Boots": 1.1,
    }


def test_no_weight_passes_three():
    names = [f"No. {number} shirt" for number in range(9)]
    request = ask(*names, history=recall(dict.fromkeys(names, 1), count=50))
    shop = Favorite(store=Store(name="Alder"), times_chosen=41)
    nodes = build_graph(Facts(person_id="1", request=request, favorites=[shop])).nodes
    assert (nodes["type:top"].weight, nodes[f"store:{shop.store.uid}"].weight) == (3, 3)


def test_a_palette_of_one_s_own_replaces_the_skin_tone_s():
    profile = Profile(skin_tone="warm olive", palette=Palette(name="own", best=("rust",)))
    graph = build_graph(Facts(person_id="1", request=ask(profile=profile)))
    (palette,) = graph.list_neighbors("user:1", EdgeType.HAS_SKIN_TONE)
    assert (palette.id, palette.metrics["best"]) == ("skin:own", ("rust",))


def test_every_citation_is_a_node_and_a_page(client, db, cases):
    """A verdict holds a `Rule`, so what the engine can cite is what its source defines."""
    graph = build_graph(Facts(person_id="1", request=ask()))
    source = "".join(path.read_text() for path in Path(engine.__file__).parent.rglob("*.py"))
    assert source.count(".define(") == len(graph.list_nodes(NodeType.RULE)) == len(RULES)
    pages = {pack.id: client.get(f"/rules/{pack.id}/").text for pack in PACKS}
    cited = {line.rule_id for _, result in cases for line in result.trail}
    for citation in cited | {rule.id for rule in RULES}:
        pack_id, number = citation.split("#")
        (pack,) = graph.list_neighbors(f"rule:{pack_id}-{number}", EdgeType.CONTAINS_RULE)
        assert pack.id == f"pack:{pack_id}"
        assert f'id="{number}"' in pages[pack_id]


def test_a_pack_powers_every_step_that_cites_it(cases):
    edges = set(build_graph(Facts(person_id="1", request=ask())).edges)
    for line in (line for _, result in cases for line in result.trail):
        pack_id = line.rule_id.partition("#")[0]
        assert (f"pack:{pack_id}", "POWERS", f"step:{line.step.value}") in edges, line


def test_a_new_rule_appears_with_no_further_edit(tmp_path):
    copy = shutil.copytree(Path(styling.__file__).parent, tmp_path / "styling")
    with (copy / "engine" / "packs" / "weather.py").open("a") as pack:
        pack.write('FOG = PACK.define(99, "Fog", "Wear something bright.")\n')
    printed = subprocess.run(
        [sys.executable, "-m", "wearly_site", "export_graph"],
        cwd=tmp_path,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "wearly_site.settings"},
        capture_output=True,
        check=True,
    ).stdout
    edges = check_graph(json.loads(printed))
    assert ("pack:weather-rules", "CONTAINS_RULE", "rule:weather-rules-R99") in edges


def test_building_graphs_changes_no_row_and_no_suggestion(closet, api, pages, items):
    def suggest():
        answer = api.get("/api/v1/today/").json()
        return answer["worn"], answer["reasoning"], answer["summary"]

    suggested, rows = suggest(), copy_rows(closet)
    first = write_graph(load_graph(closet))
    for path in ("graph/", "graph/reasoning/", "graph/learning/"):
        assert api.get(f"/api/v1/{path}").status_code == pages.get(f"/{path}").status_code == 200
    assert (suggest(), copy_rows(closet)) == (suggested, rows)
    assert write_graph(load_graph(closet)) == first


def test_the_order_of_the_closet_does_not_matter(cases):
    request = max((request for request, _ in cases), key=lambda each: len(each.closet))
    one, two = (
        write_graph(build_graph(Facts(person_id="1", request=replace(request, closet=closet))))
        for closet in (request.closet, request.closet[::-1])
    )
    assert one == two


def test_the_demo_s_graph_is_under_100_kb_and_needs_no_database():
    printed = export()
    check_graph(json.loads(printed))
    assert len(printed.encode()) < 100_000
    assert printed == export()


def test_the_exported_demo_is_the_one_that_an_account_gets(closet, api):
    def describe(printed):
        nodes = json.loads(printed)["nodes"]
        return [(n["label"], n["weight"], n["metrics"]) for n in nodes if "item:" in n["id"]]

    load_demo(closet=closet)
    assert len(api.get(GRAPH).content) < 100_000
    assert json.loads(export("OWNER@example.com")) == api.get(GRAPH).json()
    assert describe(export()) == describe(export("owner@example.com")) != []
    with pytest.raises(CommandError, match="nobody@example"):
        export("nobody@example.com")


def test_filters_narrow_by_layer_type_and_hops(api, items):
    shirt, chinos = (f"item:{items[name].uid}" for name in ("shirt", "chinos"))
    things = api.get(GRAPH, {"layer": "user_behavior"}).json()
    assert (things["metadata"]["layers"], len(things["nodes"])) == (["user_behavior"], 7)
    assert len(list_ids(api.get(GRAPH, {"type": "WorkflowStep, RulePack"}))) == 15
    assert len(list_ids(api.get(GRAPH, {"type": ["WorkflowStep", "RulePack"]}))) == 15
    assert list_ids(api.get(GRAPH, {"layer": "runtime", "type": "Rule"})) == set()

    assert list_ids(api.get(GRAPH, {"node": shirt, "hops": 0})) == {shirt}
    near = list_ids(api.get(GRAPH, {"node": shirt}))
    assert {"type:top", "occasion:dinner"} <= near
    assert chinos not in near
    rules = list_ids(api.get(GRAPH, {"node": chinos, "hops": 2, "type": "Rule"}))
    assert "rule:occasion-rules-R2" in rules
    assert "rule:occasion-rules-R3" not in rules


def test_a_bad_filter_is_named(api, stranger):
    theirs = f"item:{add(stranger, 'Red shirt').uid}"
    for query, field, advice in [
        ({"layer": "domian"}, "layer", "domain, user_behavior, runtime"),
        ({"type": "Concept"}, "type", "WardrobeItem"),
        ({"node": theirs}, "node", "no node"),
        ({"hops": 2}, "hops", "Give a node"),
        *(({"node": "step:1", "hops": bad}, "hops", "0 to 10") for bad in (-1, 11, "²", 1.5)),
    ]:
        answer = api.get(GRAPH, query)
        assert (answer.status_code, list(answer.json())) == (400, [field])
        assert advice in str(answer.json()[field])


def test_kept_suggestions_join_the_graph_and_deleted_items_leave_it(api, items):
    kept = api.post("/api/v1/suggestions/", {"everyday_request": "dinner"}).json()
    failed = api.post("/api/v1/suggestions/", {"everyday_request": "blorp"}).json()
    shirt = f"item:{items['shirt'].uid}"
    assert shirt in list_ids(api.get(GRAPH, {"node": f"outfit:{kept['id']}"}))
    for name in ("shirt", "blouse"):
        api.delete(f"/api/v1/items/{items[name].uid}/")
    ids = list_ids(api.get(GRAPH))
    assert f"outfit:{kept['id']}" in ids
    assert ids.isdisjoint({shirt, f"outfit:{failed['id']}"})
    assert not any(id.startswith("feedback:") for id in ids)


def test_the_number_of_queries_does_not_grow_with_the_closet(closet, pages, items):
    def count_queries():
        pages.get("/graph/")
        with CaptureQueriesContext(connection) as queries:
            assert pages.get("/graph/", {"view": "everything"}).status_code == 200
        return len(queries)

    few = count_queries()
    load_demo(closet=closet)
    assert count_queries() == few
