"""The first paper's syntactic and dependency features."""

from collections.abc import Iterator

from classifiers.scoring.features.route import Route
from relations.language.parsed import ParsedText
from relations.proposers.candidates import Candidate

LONGEST_PATH = 4  # longer ones are too rare to have a weight


def structure(parsed: ParsedText, candidate: Candidate) -> Iterator[str]:
    tree, subject, object = candidate.tree, candidate.subject, candidate.object
    number = min(parsed.number_at(tree.start), 3)
    yield f"sentence={number} {subject.is_topic} {object.is_topic}"
    if subject.words and object.words:
        yield f"subject first={subject.words.head.index < object.words.head.index}"
    for side, end in candidate.ends():
        yield f"{side} by {end.route} {end.is_topic}"
        if end.words:
            head = end.words.head
            first = tree.first_conjunct(head)
            yield f"{side} role={first.dependency} {head is first} {end.is_topic}"
            yield f"{side} depth={min(len(tree.lineage(first)), 6)}"
            outside = (child for child in tree.children(head) if child not in end.words.tokens)
            yield from (
                f"{side} leaves out {child.lemma if child.dependency == 'prep' else child.dependency}"
                for child in outside
            )


def dependencies(candidate: Candidate, route: Route) -> Iterator[str]:
    if len(route.labels) <= LONGEST_PATH:
        yield f"path={' '.join(route.labels)}"
    lemmas = [token.lemma for token in route.path if token.dependency != "conj" or token.tag.startswith("V")]
    if len(lemmas) <= LONGEST_PATH:
        yield f"path words={' '.join(lemmas)}"
    yield f"path starts={' '.join(route.labels[:1])} {' '.join(lemmas[:1])}"
    yield f"path ends={' '.join(route.labels[-1:])} {' '.join(lemmas[-2:])}"
    yield from (f"on path={lemma}" for lemma in lemmas[:8])
    yield from (f"label={label}" for label in route.labels[:8])
    if route.top:
        tree = candidate.tree
        yield f"top={route.top.dependency} {route.top.tag}"
        yield from (
            f"top has {child.text.lower()}" for child in tree.children(route.top, "aux", "auxpass", "neg", "mark")
        )
