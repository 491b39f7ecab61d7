"""The second paper's linguistic features: known dependency patterns, clauses and trigger words."""

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.features.route import Route
from relations.language.parsers.tokens import Token
from relations.proposers.candidates import Candidate

CLAUSE_LABELS = ("relcl", "advcl", "ccomp", "csubj", "parataxis", "acl")
FARTHEST = 4


def features(candidate: Candidate, route: Route, knowledge: Knowledge) -> dict[str, float]:
    relation = candidate.relation
    found: dict[str, float] = {
        f"edit distance={least_edit_distance(route.labels, knowledge.paths.get(relation, []))}": 1,
        f"path length={min(len(route.labels), 7)}": 1,
        "same clause": not any(label.strip("<>") in CLAUSE_LABELS for label in route.labels),
        "trigger-based": knowledge.needs_trigger.get(relation, False),
    }
    places = {"between": route.between, "on the path": route.path, "in the subtree": _least_subtree(candidate, route)}
    for place, tokens in places.items():
        lemmas = {token.lemma for token in tokens}
        found[f"positive trigger {place}"] = not lemmas.isdisjoint(knowledge.positive_triggers.get(relation, ()))
        found[f"negative trigger {place}"] = not lemmas.isdisjoint(knowledge.negative_triggers.get(relation, ()))
    found["lacks its trigger"] = found["trigger-based"] and not found["positive trigger in the subtree"]
    return found


def least_edit_distance(labels: tuple[str, ...], known: list[list[str]]) -> int:
    nearest = process.extractOne(labels, known, scorer=Levenshtein.distance, score_cutoff=FARTHEST)
    return int(nearest[1]) if nearest else FARTHEST


def _least_subtree(candidate: Candidate, route: Route) -> list[Token]:
    return candidate.tree.subtree(route.top) if route.top else []
