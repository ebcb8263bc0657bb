from styling import engine
from styling.engine.packs import PACKS
from styling.engine.wording import find_forbidden_words
from styling.explain.graph.companions import build_reasoning_graph
from styling.explain.graph.schema import EdgeType, NodeType
from styling.explain.queries.lessons import list_lessons_on, load_glossary, load_lessons
from tests.styling.engine.wardrobes import BASICS, ask
from tests.styling.explain.graph.checks import check_graph


def test_the_reasoning_graph_says_what_the_trail_says(api, items):
    today = api.get("/api/v1/today/").json()
    written = api.get("/api/v1/graph/reasoning/").json()
    edges, nodes = check_graph(written), {node["id"]: node for node in written["nodes"]}
    for line in today["trail"]:
        rule = f"rule:{line['rule'].replace('#', '-')}"
        assert (f"step:{line['step']}", "FIRES", rule) in edges
        assert line["text"] in nodes[rule]["metrics"]["lines"]
    chosen = {id for id, node in nodes.items() if node["metrics"].get("outcome") == "chosen"}
    assert chosen == {f"item:{worn['item_id']}" for worn in today["worn"]}
    blouse = f"item:{items['blouse'].uid}"
    assert nodes[blouse]["metrics"]["outcome"] == "rejected"
    assert ("rule:wardrobe-filtering-rules-R5", "LEAVES_OUT", blouse) in edges
    assert ("step:6", "PRODUCES", "gap:shoes") in edges
    assert nodes["step:6"]["metrics"]["status"] == "gap_found"


def test_a_runner_up_hangs_from_the_rule_that_it_lost_on():
    request = ask(*BASICS, "Grey t-shirt", "Blue shirt", occasion="casual")
    result = engine.suggest(request)
    graph = build_reasoning_graph(request, result)
    others = [n for n in graph.list_nodes(NodeType.ITEM) if n.metrics["outcome"] == "runner_up"]
    assert others
    for node in others:
        line = engine.explain_absence(request, result.item_ids, node.key).line
        assert [rule.key for rule in graph.list_neighbors(node.id)] == [line.rule_id]
        assert node.metrics["lines"] == (line.text,)


def test_a_refusal_has_its_rule_and_no_outfit():
    request = ask(*BASICS, occasion=None, everyday_request="make me look thinner")
    graph = build_reasoning_graph(request, engine.suggest(request))
    (rule,) = graph.list_neighbors("step:1", EdgeType.FIRES)
    assert rule.key == "privacy-guidelines#R8"
    assert graph.list_nodes(NodeType.OUTFIT) == []


def test_the_learning_graph_starts_at_one_lesson_and_leads_to_every_pack(api):
    written = api.get("/api/v1/graph/learning/").json()
    edges = check_graph(written)
    order = [node["id"] for node in written["nodes"] if node["type"] == "Concept"]
    steps = [(source, target) for source, type, target in edges if type == "PREPARES_FOR"]
    assert all(order.index(source) < order.index(target) for source, target in steps)
    assert {target for _, target in steps} == set(order[1:])
    assert all(map(list_lessons_on, PACKS))


def test_anyone_can_go_from_a_lesson_to_its_rules_and_back(client, db):
    listing, glossary = client.get("/lessons/").text, client.get("/glossary/").text
    for lesson in load_lessons().values():
        link = f'href="/lessons/{lesson.id}/"'
        page = client.get(f"/lessons/{lesson.id}/").text
        assert link in listing
        assert all(f"/rules/{rule.pack.id}/#R{rule.number}" in page for rule in lesson.rules)
        assert link in client.get(f"/rules/{lesson.rules[0].pack.id}/").text
        assert all(f'id="{term.id}"' in glossary for term in lesson.terms)
    assert client.get("/lessons/juggling/").status_code == 404


def test_lessons_are_short_and_kind_and_use_the_whole_glossary():
    lessons, terms = load_lessons().values(), load_glossary().values()
    for lesson in lessons:
        text = " ".join((lesson.title, lesson.summary, *lesson.paragraphs, lesson.exercise))
        assert len(text.split()) < 200, lesson.id
        assert find_forbidden_words(text) == [], lesson.id
    assert find_forbidden_words(" ".join(term.meaning for term in terms)) == []
    assert {term for lesson in lessons for term in lesson.terms} == set(terms)


def test_every_pack_says_what_it_rests_on(client, db):
    for pack in PACKS:
        page = client.get(f"/rules/{pack.id}/").text
        assert 'id="rests-on"' in page, pack.id
        assert all(f'href="{source.url}"' in page for source in pack.sources)
        text = " ".join((pack.rests_on, *(source.supports for source in pack.sources)))
        assert find_forbidden_words(text) == []
