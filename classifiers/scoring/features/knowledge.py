"""What some features need to know from labelled examples. Each table is keyed by relation."""

from dataclasses import dataclass, field

Counts = dict[str, dict[str, list[int]]]  # right, judged

UNSEEN_PRECISION = 0.3
PRIOR_EXAMPLES = 3


@dataclass(frozen=True)
class Knowledge:
    patterns: Counts = field(default_factory=dict)
    main_words: Counts = field(default_factory=dict)
    similarities: dict[str, dict[str, float]] = field(default_factory=dict)  # PATSim of each main word
    paths: dict[str, list[list[str]]] = field(default_factory=dict)
    positive_triggers: dict[str, list[str]] = field(default_factory=dict)
    negative_triggers: dict[str, list[str]] = field(default_factory=dict)
    needs_trigger: dict[str, bool] = field(default_factory=dict)


def smoothed_precision(counts: Counts, relation: str, name: str) -> float:
    right, judged = counts.get(relation, {}).get(name, (0, 0))
    return (right + UNSEEN_PRECISION * PRIOR_EXAMPLES) / (judged + PRIOR_EXAMPLES)
