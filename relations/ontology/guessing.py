"""The kind of a term whose own words name no concept, from its title and from what pages say of it."""

from collections import Counter, defaultdict

from django.db.models import BooleanField, ExpressionWrapper, Q, Subquery

from relations.core.concepts import NOTHING, Concepts
from relations.core.recognising import Recogniser
from relations.lib.bulk import among
from relations.models import DocumentCategory, Status, Term, Triple
from relations.ontology.children import IS_LIKELY, SAID, STATED, Child, Parent
from relations.terms.labels import LIKELY
from relations.terms.senses import qualifier_of
from relations.values.vocabulary import BACKBONE

Wordings = list[tuple[str, float]]  # what a term is said to be, each with its weight; 1 if it is likely


def kinds_of(children: list[Child], recogniser: Recogniser) -> dict[Child, list[Parent]]:
    """For terms whose own words name no concept: by their title's qualifier, by weaker signs, or by what they do."""
    core, ids = recogniser.core, [child.pk for child in children]
    said = _wordings_of(ids)
    made = STATED.filter(relation="produces", object__kind=Term.Kind.INDIVIDUAL)
    makers = set(among(made.values_list("subject", flat=True), "subject", ids))
    agents = [Parent(label, "maker") for label, concept in core.concepts.items() if concept.makes]
    categories = defaultdict(list)
    homes = (child.document for child in children if child.document)
    for document, name in among(DocumentCategory.objects.values_list("document", "name"), "document", homes):
        categories[document].append(name)
    kinds = {}
    for child in children:
        wordings = said[child.pk]
        if by_title := _by_title(child, recogniser):
            kinds[child] = [Parent(label, "title") for label in sorted(by_title)]
        elif not any(weight == 1 and recogniser.classes_of(wording) for wording, weight in wordings):
            is_maker = child.pk in makers and child.kind == Term.Kind.INDIVIDUAL
            agreed = _agreed(child, wordings, categories[child.document], recogniser)
            guesses = sorted(agreed or _likeliest_hint(wordings, recogniser))
            kinds[child] = [Parent(label, "agreed" if agreed else "hint") for label in guesses]
            kinds[child] += agents if is_maker else []
    return kinds


def _wordings_of(terms: list[int]) -> defaultdict[int, Wordings]:
    """By the statements' own scores: a triple's may be that of a guess made here."""
    statements = SAID.exclude(document__excluded=True).order_by("-score").values("score")[:1]
    links = Triple.objects.filter(relation="isa", withdrawn="").exclude(status=Status.REJECTED)
    rows = among(links, "subject", terms).annotate(said=Subquery(statements)).exclude(said=None)
    is_likely = Q(said__gte=LIKELY, doubt="") | Q(status=Status.ACCEPTED) | (IS_LIKELY & ~Q(lane=BACKBONE))
    wordings = defaultdict(list)
    for term, wording, score, likely in rows.values_list(
        "subject", "object__label", "said", ExpressionWrapper(is_likely, BooleanField())
    ):
        wordings[term].append((wording, 1 if likely else score))
    return wordings


def _by_title(child: Child, recogniser: Recogniser) -> Concepts:
    """In "Record (computer science)" the brackets give the setting. After a name, they give the kind."""
    named = recogniser.classes_of(qualifier_of(child.title))
    is_setting = any(recogniser.core.concepts[label].is_setting for label in recogniser.core.closure(named))
    return NOTHING if is_setting or child.kind == Term.Kind.CLASS else named


def _agreed(child: Child, wordings: Wordings, categories: list[str], recogniser: Recogniser) -> Concepts:
    """For a named thing with a document: what two sorts of sign agree on, though neither is to be trusted alone."""
    if child.kind != Term.Kind.INDIVIDUAL or not child.document:
        return NOTHING
    core, likely = recogniser.core, [wording for wording, weight in wordings if weight == 1]
    hinted = [label for wording in likely for each in recogniser.hinted_by(wording) for label in each]
    sorts = (
        [label for wording, _ in wordings for label in recogniser.classes_of(wording)],
        [label for name in categories for label in recogniser.classes_of(name)],
        recogniser.classes_of(child.label),
        hinted,
        recogniser.modified_in(child.definition),
    )
    votes = Counter(label for labels in sorts for label in core.closure(labels))
    agreed = {label for label, count in votes.items() if count > 1}
    for wording in likely:
        agreed |= core.closure(recogniser.kind_of_original(wording, child.definition))
    return NOTHING if core.clashes(frozenset(agreed)) else core.narrowest(agreed)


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
