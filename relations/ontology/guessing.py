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
        if by_title := _by_title(child, recogniser):
            kinds[child] = [Parent(label, "title") for label in sorted(by_title)]
        elif not any(weight == 1 and recogniser.classes_of(wording) for wording, weight in wordings):
            is_maker = child.pk in makers and child.kind == Term.Kind.INDIVIDUAL
            kinds[child] = _by_hints(child, wordings, recogniser) + (agents if is_maker else [])
    return kinds


def _by_title(child: Child, recogniser: Recogniser) -> Concepts:
    """In "Record (computer science)" the brackets give the setting. After a name, they give the kind."""
    named = recogniser.classes_of(qualifier_of(child.title))
    is_setting = any(recogniser.core.concepts[label].is_setting for label in recogniser.core.closure(named))
    return NOTHING if is_setting or child.kind == Term.Kind.CLASS else named


def _by_hints(child: Child, wordings: Wordings, recogniser: Recogniser) -> list[Parent]:
    """A hint is seconded by a modifier, as in "open-source platform", or by another statement, however unlikely."""
    core = recogniser.core
    said = core.closure(label for wording, _ in wordings for label in recogniser.classes_of(wording))
    hinted = _likeliest_hint(wordings, recogniser)
    is_seconded = core.closure(hinted) & said or any(core.concepts[label].modifiers for label in hinted)
    group = "seconded hint" if is_seconded and child.kind == Term.Kind.INDIVIDUAL else "hint"
    return [Parent(label, group) for label in sorted(hinted)]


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
