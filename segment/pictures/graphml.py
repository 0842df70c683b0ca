"""Export graphs, with their edits, through networkx."""

from collections.abc import Sequence

import networkx

from wrg.graph import build_graph, to_networkx
from wrg.segment.pictures.scene import Scene, edges_of, printable


def graphml(scenes: Sequence[Scene]) -> str:
    """One GraphML graph that holds every sentence's. A node's id is `sentence:token`."""
    whole = networkx.DiGraph()
    for number, scene in enumerate(scenes):
        if (parse := scene.trace.parse) is None:
            continue
        graph = to_networkx(build_graph(parse))
        networkx.set_edge_attributes(graph, "accept", "edit")
        for edge in edges_of(parse, scene.trace.pieces):
            ngbh = abs(edge.source - edge.target) == 1
            graph.add_edge(
                edge.source, edge.target, relation=edge.relation, ngbh=ngbh, edit=edge.edit.name.lower()
            )
        for i, node in graph.nodes.items():
            own = scene.users(i)[0]
            node.update(
                text=printable(node["text"]), sentence=number, clause=scene.first + own[0] if own else -1
            )
            node.update(start=node["start"] + scene.trace.offset, end=node["end"] + scene.trace.offset)
        renamed = networkx.relabel_nodes(graph, {i: f"{number}:{i}" for i in graph})
        whole.update(renamed.edges(data=True), renamed.nodes(data=True))
    return '<?xml version="1.0" encoding="utf-8"?>\n' + "\n".join(networkx.generate_graphml(whole)) + "\n"
