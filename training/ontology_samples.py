"""Measures a workspace's tree, and draws the samples to judge: `python -m training.ontology_samples WHAT [SEED]`.

It reads the workspace that `ONTOLOGY_BUILDER_HOME` names. WHAT is `tree` or the name of a sample.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

import training.with_django  # noqa: F401

# isort: split
from relations.models import Evidence, Status, Term
from relations.ontology.checks import ACCEPTED, in_use
from relations.terms.parents import EMPTY_HEADS
from relations.values.vocabulary import BACKBONE

SAMPLE_SIZE = 200
LARGE = 10  # descendants
EMPTY_CLASSES = EMPTY_HEADS | {"system", "concept", "entity", "object", "element", "component", "product", "solution"}
LINKS = ACCEPTED.filter(relation="isa")


def ancestors() -> dict[int, set[int]]:
    parents = defaultdict(list)
    for child, parent in LINKS.values_list("subject", "object"):
        parents[child].append(parent)
    found: dict[int, set[int]] = {}

    def above(term: int) -> set[int]:
        if term not in found:
            found[term] = {each for parent in parents.get(term, ()) for each in (parent, *above(parent))}
        return found[term]

    return {term: above(term) for term in list(parents)}


def tree() -> Iterator[str]:
    above, labels = ancestors(), dict(Term.objects.values_list("pk", "label"))
    sizes = Counter(ancestor for some in above.values() for ancestor in some)
    large = {term for term, size in sizes.items() if size >= LARGE and labels[term] not in EMPTY_CLASSES}
    for name, links in (("accepted isa", LINKS), ("accepted isa, stated on a page", LINKS.exclude(lane=BACKBONE))):
        terms = {end for ends in links.values_list("subject", "object") for end in ends}
        under = sum(bool(above.get(term, set()) & large) for term in terms)
        yield f"{name}: {under} of {len(terms)} terms ({under / len(terms):.1%}) hang under a large class"
    roots = sorted((-size, labels[term]) for term, size in sizes.items() if term not in above)
    yield f"{len(roots)} roots: " + ", ".join(f"{label} ({-size})" for size, label in roots[:30])


def merges() -> Iterator[str]:
    """A wording that went to a term with another label."""
    for side in ("subject", "object"):
        rows = Evidence.objects.exclude(document=None).filter(**{f"triple__{side}__in": in_use(ACCEPTED)})
        pages: dict[tuple[str, str], str] = {}
        for text, label, title in rows.values_list(f"{side}_text", f"triple__{side}__label", "document__title"):
            pages[text, label] = min(title, pages.get((text, label), title))
        yield from (f"{text} => {label} [{title}]" for (text, label), title in pages.items() if text != label)


def hard_merges() -> Iterator[str]:
    """Those that take more than dropping words, endings or capitals."""
    for merge in merges():
        text, label = merge.lower().rpartition(" [")[0].split(" => ")
        if any(word[:3] not in text for word in label.split()):
            yield merge


def kinds() -> Iterator[str]:
    return (f"{label}: {kind}" for label, kind in in_use(ACCEPTED).values_list("label", "kind"))


def backbone() -> Iterator[str]:
    links = LINKS.filter(lane=BACKBONE, status=Status.AUTO_ACCEPTED).values_list("subject__label", "object__label")
    return (f"{child} < {parent}" for child, parent in links)


def inferred() -> Iterator[str]:
    """Ancestors that are not parents."""
    labels, direct = dict(Term.objects.values_list("pk", "label")), set(LINKS.values_list("subject", "object"))
    for term, some in ancestors().items():
        yield from (f"{labels[term]} < {labels[above]}" for above in some if (term, above) not in direct)


SAMPLES = {each.__name__: each for each in (merges, hard_merges, kinds, backbone, inferred)}


def sample(name: str, seed: str) -> list[str]:
    items = sorted(set(SAMPLES[name]()))
    return random.Random(seed).sample(items, min(SAMPLE_SIZE, len(items)))


if __name__ == "__main__":
    print(*(tree() if sys.argv[1] == "tree" else sample(*sys.argv[1:3])), sep="\n")
