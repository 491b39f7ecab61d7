"""The kind of a term whose own words name no concept, from its title and from what pages say of it."""

from collections import defaultdict

from django.db.models import BooleanField, ExpressionWrapper

from relations.core.concepts import NOTHING, Concepts
from relations.core.recognising import Recogniser
from relations.lib.bulk import among
from relations.models import Status, Term, Triple
from relations.ontology.children import IS_LIKELY, STATED, Child, Parent
from relations.terms.senses import qualifier_of
from relations.values.vocabulary import BACKBONE

Wordings = list[tuple[str, float]]  # what a term is said to be, each with its weight; 1 if it is likely


def kinds_of(children: list[Child], recogniser: Recogniser) -> dict[Child, list[Parent]]:
    """For terms whose own words name no concept: by their title's qualifier, by hints, or by what they do."""
    core, ids = recogniser.core, [child.pk for child in children]
    said: dict[int, Wordings] = defaultdict(list)
    stated = Triple.objects.filter(relation="isa", withdrawn="").exclude(status=Status.REJECTED).exclude(lane=BACKBONE)
    for subject, wording, score, is_likely in among(stated, "subject", ids).values_list(
        "subject", "object__label", "score", ExpressionWrapper(IS_LIKELY, BooleanField())
    ):
        said[subject].append((wording, 1 if is_likely else score))
    made = STATED.filter(relation="produces", object__kind=Term.Kind.INDIVIDUAL)
    makers = set(among(made.values_list("subject", flat=True), "subject", ids))
    agents = [Parent(label, "maker") for label, concept in core.concepts.items() if concept.makes]
    kinds = {}
    for child in children:
        wordings = said[child.pk]
        if by_title := recogniser.classes_of(qualifier_of(child.title)) if child.title else NOTHING:
            kinds[child] = [Parent(label, "title") for label in sorted(by_title)]
        elif not any(weight == 1 and recogniser.classes_of(wording) for wording, weight in wordings):
            is_maker = child.pk in makers and child.kind == Term.Kind.INDIVIDUAL
            guess = _by_name(child, wordings, recogniser) or _by_hints(wordings, recogniser)
            kinds[child] = guess or (agents if is_maker else [])
    return kinds


def _by_name(child: Child, wordings: Wordings, recogniser: Recogniser) -> list[Parent]:
    """A name's ending alone misleads, so it counts where a statement, however unlikely, agrees."""
    named = NOTHING if child.describes_itself or child.is_purpose else recogniser.classes_of(child.label)
    return [Parent(label, "name") for label in sorted(named) if _is_seconded(label, wordings, recogniser, hints=True)]


def _by_hints(wordings: Wordings, recogniser: Recogniser) -> list[Parent]:
    return [
        Parent(label, "seconded hint" if _is_seconded(label, wordings, recogniser) else "hint")
        for label in sorted(_likeliest_hint(wordings, recogniser))
    ]


def _is_seconded(label: str, wordings: Wordings, recogniser: Recogniser, hints: bool = False) -> bool:
    said = [recogniser.classes_of(wording) for wording, _ in wordings]
    said += [each for wording, _ in wordings for each in recogniser.hinted_by(wording)] if hints else []
    return bool(recogniser.core.closure([label]) & recogniser.core.closure(NOTHING.union(*said)))


def _likeliest_hint(wordings: Wordings, recogniser: Recogniser) -> Concepts:
    """The less likely statements break a tie between the meanings of "platform"."""
    core = recogniser.core
    hinted = [each for wording, weight in wordings if weight == 1 for each in recogniser.hinted_by(wording)]
    others = [(core.closure(recogniser.classes_of(wording)), weight) for wording, weight in wordings]
    votes = [(core.closure(each), 1.0) for each in hinted] + others

    def support(concepts: Concepts) -> tuple[float, int]:
        above = core.closure(concepts)
        return sum(weight for theirs, weight in votes if theirs & above), len(above)

    ranked = sorted(((support(each), sorted(each)) for each in set(hinted)), reverse=True)
    if not ranked:
        return NOTHING
    (best, labels), rivals = ranked[0], ranked[1:]
    is_tied = any(figure == best and not core.closure(labels) & core.closure(other) for figure, other in rivals)
    return NOTHING if is_tied else frozenset(labels)
