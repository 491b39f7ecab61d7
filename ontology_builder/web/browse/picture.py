"""Lays out a term's neighbours: first what points at it, then the term, then what it points at."""

from collections.abc import Sequence
from itertools import chain, count, islice, zip_longest
from typing import NamedTuple

MOST_A_SIDE = 8
BOX_WIDTH, BOX_HEIGHT = 216, 30  # as drawn in browse/box.html
ROW_HEIGHT, MARGIN = 40, 4
BEND, RUN = 40, 80  # a link curves over BEND, and runs straight under its words for RUN
COLUMN = BOX_WIDTH + BEND + RUN


class Neighbour(NamedTuple):
    term: int
    label: str
    kind: str
    link: str = ""  # the relation, in words


class Box(NamedTuple):
    neighbour: Neighbour
    x: int
    y: int  # of its middle
    path: str = ""
    link_x: int = 0


class Picture(NamedTuple):
    width: int
    height: int
    centre: Box
    boxes: list[Box]


def fair_share(groups: Sequence[Sequence[Neighbour]]) -> list[Neighbour]:
    """Takes from each group in turn, so that a hub's many children leave room for its other relations."""
    in_turn = (each for each in chain.from_iterable(zip_longest(*groups)) if each)
    chosen = set(islice(in_turn, MOST_A_SIDE))
    return [each for group in groups for each in group if each in chosen]


def side_by_side(term: Neighbour, incoming: Sequence[Neighbour], outgoing: Sequence[Neighbour]) -> Picture:
    height = ROW_HEIGHT * max(len(incoming), len(outgoing), 1) + 2 * MARGIN
    centre = Box(term, MARGIN + (COLUMN if incoming else 0), height // 2)
    boxes = [_on_left(each, y, centre) for each, y in _rows(incoming, centre)]
    boxes += [_on_right(each, y, centre) for each, y in _rows(outgoing, centre)]
    return Picture(centre.x + BOX_WIDTH + (COLUMN if outgoing else 0) + MARGIN, height, centre, boxes)


def _rows(side: Sequence[Neighbour], centre: Box) -> list[tuple[Neighbour, int]]:
    first = centre.y - ROW_HEIGHT * (len(side) - 1) // 2
    return [(each, first + ROW_HEIGHT * row) for row, each in enumerate(side)]


def _on_left(neighbour: Neighbour, y: int, centre: Box) -> Box:
    start = MARGIN + BOX_WIDTH
    path = f"M{start},{y} h{RUN - 10} {_bend(centre.y - y)} h10"
    return Box(neighbour, MARGIN, y, path, start + RUN // 2)


def _on_right(neighbour: Neighbour, y: int, centre: Box) -> Box:
    path = f"M{centre.x + BOX_WIDTH},{centre.y} {_bend(y - centre.y)} h{RUN}"
    return Box(neighbour, centre.x + COLUMN, y, path, centre.x + COLUMN - RUN // 2 - 4)


def _bend(drop: int) -> str:
    return f"c{BEND // 2},0 {BEND // 2},{drop} {BEND},{drop}"


def stacked(term: Neighbour, incoming: Sequence[Neighbour], outgoing: Sequence[Neighbour]) -> Picture:
    """For a phone: one row each, with the links joined in a trunk on the left."""
    trunk, indent = MARGIN + 12, MARGIN + 12 + RUN + 4
    first = MARGIN + ROW_HEIGHT // 2
    centre = Box(term, MARGIN, first + ROW_HEIGHT * len(incoming))
    top, bottom, words = centre.y - BOX_HEIGHT // 2, centre.y + BOX_HEIGHT // 2, trunk + RUN // 2
    above = zip(incoming, count(first, ROW_HEIGHT), strict=False)
    below = zip(outgoing, count(centre.y + ROW_HEIGHT, ROW_HEIGHT), strict=False)
    boxes = [Box(each, indent, y, f"M{indent},{y} H{trunk} V{top}", words) for each, y in above]
    boxes += [Box(each, indent, y, f"M{trunk},{bottom} V{y} H{indent}", words) for each, y in below]
    return Picture(indent + BOX_WIDTH + MARGIN, ROW_HEIGHT * (len(boxes) + 1) + 2 * MARGIN, centre, boxes)
