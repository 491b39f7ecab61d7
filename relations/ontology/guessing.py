"""The kind of a term whose own words name no concept, from its title and from what pages say of it."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet, Subquery

from relations.core.concepts import NOTHING, Concepts, Core
from relations.core.recognising import Recogniser
from relations.core.topics import Topic, Wordings, chances
from relations.lib.prepared import prepared
from relations.models import Document, DocumentCategory, Status, Term, Triple
from relations.ontology.children import IS_LIKELY, SAID, STATED, Child, Parent
from relations.terms.labels import LIKELY
from relations.values.documents import qualifier_of
from relations.values.odds import believed
from relations.values.vocabulary import BACKBONE

SURE, SURE_OF_A_NAME, POSSIBLE = 0.8, 0.7, 0.5  # chances, by a term's page


def kinds_of(children: list[Child], recogniser: Recogniser) -> dict[Child, list[Parent]]:
    """For terms whose own words name no concept: by their title's qualifier, their page, or what they are and do."""
    core, ids = recogniser.core, [child.pk for child in children]
    said = wordings_of(ids)
    topics = topics_of([child for child in children if not recogniser.is_hint(child.label)], said)
    makers = {pk for (pk,) in _makers(ids)}
    kinds = {}
    for child in children:
        wordings, by_title = said[child.pk], _by_title(child, recogniser)
        stated = (label for wording, weight in wordings if weight == 1 for label in recogniser.classes_of(wording))
        known = core.closure([*by_title, *stated])
        parents = [Parent(label, "title") for label in sorted(by_title)]
        if child in topics:
            parents += by_its_page(child, chances(topics[child], core), known, core)
        if not (known or parents):
            parents += (Parent(label, "hint") for label in sorted(_likeliest_hint(wordings, recogniser)))
        if not known and child.pk in makers and child.kind == Term.Kind.INDIVIDUAL:
            parents = _as_a_maker(parents, core)
        kinds[child] = parents
    return kinds


@prepared
def _makers(terms: Collection[int]) -> QuerySet:
    made = STATED.filter(relation="produces", object__kind=Term.Kind.INDIVIDUAL)
    return made.filter(subject__in=terms).values_list("subject")


@prepared
def _texts(documents: Collection[int]) -> QuerySet:
    return Document.objects.filter(pk__in=documents).exclude(text="").values_list("pk", "text")


@prepared
def _categories(documents: Collection[int]) -> QuerySet:
    return DocumentCategory.objects.filter(document__in=documents).values_list("document", "name")


def topics_of(children: list[Child], said: Mapping[int, Wordings]) -> dict[Child, Topic]:
    homes = {child.document for child in children if child.document}
    texts, categories = dict(_texts(homes)), defaultdict(list)
    for document, name in _categories(homes):
        categories[document].append(name)
    return {
        child: Topic(child.title, texts[child.document], categories[child.document], said[child.pk])
        for child in children
        if child.document in texts
    }


def by_its_page(child: Child, chances: Mapping[str, float], known: Concepts, core: Core) -> list[Parent]:
    """What its page adds to the concepts that it is `known` to be under. A guess is worth asking only if none is."""
    new = {
        label: chance
        for label, chance in chances.items()
        if chance >= POSSIBLE and label not in known and not core.clashes(known | core.closure([label]))
    }
    least = SURE if known or child.kind == Term.Kind.CLASS else SURE_OF_A_NAME
    if sure := [label for label, chance in new.items() if chance >= least]:
        return [Parent(label, "page") for label in sorted(core.narrowest(sure))]
    return [] if known else [Parent(label, "guess") for label in sorted(core.narrowest(new))]


def _as_a_maker(parents: list[Parent], core: Core) -> list[Parent]:
    """Unless its page is sure of what it is."""
    if any(parent.group == "page" and parent.name not in core.makers for parent in parents):
        return parents
    others = [parent for parent in parents if parent.name not in core.makers]
    return others + [Parent(label, "maker") for label in sorted(core.makers)]


def wordings_of(terms: list[int]) -> defaultdict[int, Wordings]:
    wordings = defaultdict(list)
    for term, wording, score, credence, doubt, likely in _stated_parents(terms):
        score = believed(score, credence)
        wordings[term].append((wording, 1 if likely or (score >= LIKELY and not doubt) else score))
    return wordings


@prepared
def _stated_parents(terms: Collection[int]) -> QuerySet:
    """By the statements' own scores: a triple's may be that of a guess made here."""
    statements = SAID.exclude(document__excluded=True).order_by("-score").values("score")[:1]
    # To reject an unlikely link changes nothing here, which keeps most votes quick.
    links = Triple.objects.filter(relation="isa", withdrawn="").exclude(
        Q(score__gte=LIKELY) | Q(clears=True), status=Status.REJECTED
    )
    rows = links.filter(subject__in=terms).annotate(said=Subquery(statements)).exclude(said=None)
    by_itself = ~Q(lane=BACKBONE) | Q(clears=True)
    is_likely = ExpressionWrapper(Q(status=Status.ACCEPTED) | (IS_LIKELY & by_itself), BooleanField())
    return rows.values_list("subject", "object__label", "said", "credence", "doubt", is_likely)


def _by_title(child: Child, recogniser: Recogniser) -> Concepts:
    """In "Record (computer science)" the brackets give the setting. After a name, they give the kind."""
    named = recogniser.classes_of(qualifier_of(child.title))
    is_setting = any(recogniser.core.concepts[label].is_setting for label in recogniser.core.closure(named))
    return NOTHING if is_setting or child.kind == Term.Kind.CLASS else named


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
