"""Counts what labelled candidates say about patterns, dependency paths and trigger words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from classifiers.scoring.features.knowledge import Counts, Knowledge
from classifiers.scoring.features.route import Route
from relations.language import wordnet
from relations.proposers.candidates import Candidate
from relations.values.vocabulary import RELATIONS
from training.maxent.examples import ProposedPage

Judged = list[tuple[Candidate, Route, int]]
Widen = Callable[
    [Collection[str], Collection[str]], set[str]
]  # the seeds, with the vocabulary's words that are like them

LEAST_PATH_COUNT = 5  # a rarer path would only ever match the example that it came from
LEAST_TRIGGER_COUNT = 20
TRIGGER_RATIO = 1.4  # a positive trigger's precision against its relation's; a negative one's is under a third
TRIGGER_BASED_SHARE = 0.5


def learn_knowledge(pages: Iterable[ProposedPage], widen: Widen) -> Knowledge:
    judged: dict[str, Judged] = {relation: [] for relation in RELATIONS}
    for page in pages:
        for candidate, example in zip(page.candidates, page.examples, strict=True):
            if example.label is not None:
                judged[candidate.relation].append((candidate, Route.of(candidate), example.label))
    main_words = _count(judged, lambda candidate, _: {match.main_word for match in candidate.matches})
    on_paths = _count(judged, lambda _, route: _content_words(route))
    vocabulary = {word for counts in on_paths.values() for word in counts}
    positive, negative = {}, {}
    for relation, rows in judged.items():
        seeds = _trigger_seeds(on_paths[relation], sum(label for *_, label in rows) / max(len(rows), 1))
        wider = [widen(each, vocabulary) for each in seeds]
        positive[relation], negative[relation] = sorted(wider[0] - seeds[1]), sorted(wider[1] - wider[0] | seeds[1])
    return Knowledge(
        patterns=_count(judged, lambda candidate, _: {match.pattern.text for match in candidate.matches}),
        main_words=main_words,
        similarities={relation: wordnet.pattern_similarities(words) for relation, words in main_words.items()},
        paths={relation: _common_paths(rows) for relation, rows in judged.items()},
        positive_triggers=positive,
        negative_triggers=negative,
        needs_trigger={relation: _needs_trigger(rows, positive[relation]) for relation, rows in judged.items()},
    )


def _count(judged: dict[str, Judged], names: Callable[[Candidate, Route], set[str]]) -> Counts:
    counts: Counts = {relation: defaultdict(lambda: [0, 0]) for relation in judged}
    for relation, rows in judged.items():
        for candidate, route, label in rows:
            for name in names(candidate, route):
                counts[relation][name][0] += label
                counts[relation][name][1] += 1
    return {relation: dict(sorted(table.items())) for relation, table in counts.items()}


def _content_words(route: Route) -> set[str]:
    return {token.lemma for token in route.path if token.tag[:2] in ("VB", "NN", "JJ") and token.text.islower()} - {
        "be"
    }


def _trigger_seeds(counts: dict[str, list[int]], base_rate: float) -> tuple[set[str], set[str]]:
    precisions = {word: right / total for word, (right, total) in counts.items() if total >= LEAST_TRIGGER_COUNT}
    positive = {word for word, precision in precisions.items() if precision >= base_rate * TRIGGER_RATIO}
    return positive, {word for word, precision in precisions.items() if precision <= base_rate / 3}


def _common_paths(rows: Judged) -> list[list[str]]:
    paths = Counter(route.labels for _, route, label in rows if label and route.labels)
    return sorted(list(path) for path, count in paths.items() if count >= LEAST_PATH_COUNT)


def _needs_trigger(rows: Judged, triggers: Sequence[str]) -> bool:
    triggered = [not _content_words(route).isdisjoint(triggers) for _, route, label in rows if label]
    return sum(triggered) > TRIGGER_BASED_SHARE * len(triggered)
