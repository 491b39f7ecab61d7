"""Cycles among `isa` links."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Id = TypeVar("Id")


def closing_links(links: Iterable[tuple[Id, Node, Node]]) -> dict[Id, list[Node]]:
    """Takes each (id, child, parent) in turn, and refuses one that would close a cycle with those taken before.

    Gives for each refused link the path that leads from its parent back up to its child.
    """
    parents: dict[Node, list[Node]] = defaultdict(list)
    refused, has_child = {}, set[Node]()
    for link, child, parent in between_cycles(list(links)):
        if (child in has_child or child == parent) and (path := _path_up(parents, parent, child)):
            refused[link] = path
        else:
            parents[child].append(parent)
            has_child.add(parent)
    return refused


def between_cycles(links: Sequence[tuple[Id, Node, Node]]) -> Sequence[tuple[Id, Node, Node]]:
    """Peels off leaves and roots, which are on no cycle. That leaves very few links, in their order."""
    above_a_cycle = _unpeeled([(child, parent) for _, child, parent in links])
    below_a_cycle = _unpeeled([(parent, child) for _, child, parent in links if child in above_a_cycle])
    return [(link, child, parent) for link, child, parent in links if {child, parent} <= below_a_cycle]


def _unpeeled(edges: Sequence[tuple[Node, Node]]) -> set[Node]:
    """The nodes that are left after taking away, again and again, those that no edge leads to."""
    onward, inward = defaultdict(list), Counter(end for _, end in edges)
    for start, end in edges:
        onward[start].append(end)
    free = [node for node in onward if not inward[node]]
    for node in free:
        for end in onward.get(node, ()):
            inward[end] -= 1
            if not inward[end]:
                free.append(end)
    return set(+inward)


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
