"""What holds for any graph, read from its JSON alone."""


def check_graph(written):
    types = {node["id"]: node["type"] for node in written["nodes"]}
    layers = {each["id"]: each["layer"] for each in written["node_types"]}
    ends = {each["id"]: each for each in written["edge_types"]}
    edges = {(edge["from"], edge["type"], edge["to"]) for edge in written["edges"]}
    assert written["metadata"]["node_count"] == len(written["nodes"]) == len(types)
    assert written["metadata"]["edge_count"] == len(written["edges"]) == len(edges)
    for node in written["nodes"]:
        assert node["layer"] == layers[node["type"]], node
        assert node["label"], node
        assert 1 <= node["weight"] <= 3, node
    for source, type, target in edges:
        assert types[source] in ends[type]["source_types"], (source, type)
        assert types[target] in ends[type]["target_types"], (type, target)
    return edges
