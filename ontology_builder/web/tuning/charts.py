"""The geometry of the SVG charts. The templates draw it."""

import math
from collections.abc import Iterable
from typing import Any

from review.audit.spread import STEPS, Measured, Spread
from review.queue.returns import Returns

LEFT, RIGHT, TOP, BOTTOM = 52, 420, 10, 190
BARS = 50
FRAME = {"left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM}


def histogram(spread: Spread, score: float | None) -> dict[str, Any]:
    stacks = [dict.fromkeys(spread.by_status, 0) for _ in range(BARS)]
    for status, counts in spread.by_status.items():
        for step, n in counts.items():
            stacks[min(step * BARS // STEPS, BARS - 1)][status] += n
    tallest = _round_up(max(sum(stack.values()) for stack in stacks))
    bars = []
    for at, stack in enumerate(stacks):
        base = 0
        for status, n in stack.items():
            if n:
                top, foot = _y((base + n) / tallest), _y(base / tallest)
                bars.append({"x": _x(at / BARS), "y": top, "height": round(foot - top, 1), "status": status})
            base += n
    return {
        **FRAME,
        "bars": bars,
        "bar_width": round((RIGHT - LEFT) / BARS - 1, 1),
        "x_ticks": [(_x(at / 5), f"{at / 5:g}") for at in range(6)],
        "y_ticks": [(_y(at / 2), f"{tallest * at // 2:,}") for at in range(3)],
        "marker": None if score is None else _x(score),
    }


def curve(spread: Spread, points: list[Measured], target: float, score: float | None) -> dict[str, Any]:
    expected, coverage = spread.expected(), spread.coverage()
    lowest = min(target - 0.1, expected[-1][1], *(point.low for point in points))
    floor = 0.6 if lowest >= 0.6 else 0.2 if lowest >= 0.2 else 0

    def y(precision: float) -> float:
        return _y((precision - floor) / (1 - floor))

    def line(pairs: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{_x(share)},{y(precision)}" for share, precision in pairs)

    placed = [(coverage[round(point.score * STEPS)], point) for point in points]
    return {
        **FRAME,
        "expected": line([(0, expected[0][1]), *expected]),
        "measured": line((share, point.precision) for share, point in placed),
        "band": line([*((at, point.high) for at, point in placed), *((at, point.low) for at, point in placed[::-1])]),
        "target": y(target),
        "x_ticks": [(_x(at / 5), f"{at / 5:.0%}") for at in range(6)],
        "y_ticks": [(_y(at / 4), f"{floor + (1 - floor) * at / 4:.0%}") for at in range(5)],
        "marker": None if score is None else _x(coverage[round(score * STEPS)]),
    }


def returns(gains: Returns) -> dict[str, Any]:
    hours, facts = gains.ahead[-1]
    unit, per_hour = ("Minutes", 60) if hours < 2 else ("Hours", 1)
    widest, tallest = _round_up(max(math.ceil(hours * per_hour), 1)), _round_up(max(math.ceil(facts), 1))

    def line(points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{_x(time * per_hour / widest)},{_y(gained / tallest)}" for time, gained in points)

    return {
        **FRAME,
        "so_far": line(gains.so_far),
        "ahead": line(gains.ahead),
        "x_label": f"{unit} of review",
        "x_ticks": [(_x(at / 2), f"{widest * at // 2:,}") for at in range(3)],
        "y_ticks": [(_y(at / 2), f"{tallest * at // 2:,}") for at in range(3)],
        "marker": _x(gains.finish[0] * per_hour / widest),
    }


def _x(share: float) -> float:
    return round(LEFT + share * (RIGHT - LEFT), 1)


def _y(share: float) -> float:
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def _round_up(n: int) -> int:
    """An even, round number of at least `n`, so that the middle tick is whole too."""
    unit = 2 * 10 ** max(len(str(n)) - 2, 0)
    unit *= 5 if n > 10 * unit else 1
    return math.ceil(n / unit) * unit
