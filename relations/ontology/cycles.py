"""Cycles among `isa` links."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Id = TypeVar("Id")


def closing_links(links: Iterable[tuple[Id, Node, Node]]) -> dict[Id, list[Node]]:
    """Takes each (id, child, parent) in turn, and refuses one that would close a cycle with those taken before.

    Gives for each refused link the path that leads from its parent back up to its child.
    """
    parents: dict[Node, list[Node]] = defaultdict(list)
    refused = {}
    for link, child, parent in between_cycles(list(links)):
        if path := _path_up(parents, parent, child):
            refused[link] = path
        else:
            parents[child].append(parent)
    return refused


def between_cycles(links: Sequence[tuple[Id, Node, Node]]) -> Sequence[tuple[Id, Node, Node]]:
    """Peels off leaves and roots, which are on no cycle. That leaves very few links, in their order."""
    while True:
        inner = {child for _, child, _ in links} & {parent for _, _, parent in links}
        kept = [link for link in links if link[1] in inner and link[2] in inner]
        if len(kept) > 0.99 * len(links) or not kept:
            return kept
        links = kept


def _path_up(parents: Mapping[Node, list[Node]], start: Node, goal: Node) -> list[Node]:
    came_from, frontier = {start: start}, [start]
    for node in frontier:
        if node == goal:
            path = [node]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for parent in parents.get(node, ()):
            if parent not in came_from:
                came_from[parent] = node
                frontier.append(parent)
    return []
