"""A question's answers. Membership is inferred along `isa`. What is said of a class is not handed to its members."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet

from relations.core.choice import workspace_core
from relations.lib.bulk import among, listed
from relations.models import Question, Status, Term, Triple, Withdrawal
from relations.models.triples import ACCEPTED
from relations.ontology.walking import above, below, ids_in

Steps = dict[int, list[tuple[int, int]]]  # by term: each of some triples, with its other end
WITHHELD = (Withdrawal.BLOCKED, Withdrawal.EXCLUDED, Withdrawal.CIRCULAR)


class Grounds(NamedTuple):
    """The triples that answers may rest on."""

    accepted: QuerySet[Triple]
    waiting: QuerySet[Triple]

    @classmethod
    def seen(cls, veiled: Collection[int] = (), hidden: Collection[int] = ()) -> "Grounds":
        """The `veiled` triples wait, whatever their status."""
        # Negated, or SQLite would start from the index on status.
        is_queued = ~Q(status__in=sorted(set(Status.values) - {Status.QUEUED}))
        waiting = Triple.objects.filter(is_queued | Q(pk__in=listed(veiled))).exclude(pk__in=listed(hidden))
        return cls(ACCEPTED.exclude(withdrawn__in=WITHHELD).exclude(pk__in=listed(veiled)), waiting)

    @classmethod
    def released(cls, people_only: bool) -> "Grounds":
        accepted = cls.seen().accepted
        return cls(accepted.filter(status=Status.ACCEPTED) if people_only else accepted, Triple.objects.none())


@dataclass(frozen=True)
class Answers:
    sure: list[int]  # terms: named things first, then by label
    waiting: list[int]  # those that need a verdict
    facts: Steps
    waiting_facts: Steps
    waiting_links: Steps  # that would put a term under the class

    def to_review(self) -> Iterator[int]:
        for term in *self.waiting, *self.sure:
            for steps in self.waiting_links, self.waiting_facts:
                yield from (triple for triple, _ in steps.get(term, ()))


def answers_to(question: Question, grounds: Grounds) -> Answers:
    links = grounds.accepted.filter(relation="isa")
    members, waiting_links, found = None, Steps(), None
    if question.kind:
        members = ids_in(below([question.kind.pk], links))
        joining = among(grounds.waiting.filter(relation="isa"), "object", members)
        waiting_links = {
            term: some for term, some in _steps(joining, "subject", "object").items() if term not in members
        }
        found = (members | waiting_links.keys()) - {question.kind.pk}
    facts, waiting_facts = Steps(), Steps()
    if question.relation:
        facts, waiting_facts = (_facts(question, triples, links, found) for triples in grounds)
        found = facts.keys() | waiting_facts.keys()
    if question.term:  # one fact is enough
        waiting_facts = {term: some for term, some in waiting_facts.items() if term not in facts}
    ordered = _in_order(question, found or set())
    unsure = waiting_links.keys() | (waiting_facts.keys() - facts.keys())
    sure, waiting = [pk for pk in ordered if pk not in unsure], [pk for pk in ordered if pk in unsure]
    return Answers(sure, waiting, facts, waiting_facts, waiting_links)


def _facts(question: Question, triples: QuerySet[Triple], links: QuerySet[Triple], terms: set[int] | None) -> Steps:
    near, far = ("object", "subject") if question.inverse else ("subject", "object")
    stated = triples.filter(relation=question.relation)
    if question.term:
        stated = stated.filter(**{f"{far}__in": below([question.term.pk], links)})
    elif terms is not None:
        stated = among(stated, near, terms)
    return {term: some for term, some in _steps(stated, near, far).items() if terms is None or term in terms}


def _steps(triples: QuerySet[Triple], near: str, far: str) -> Steps:
    steps = defaultdict(list)
    for triple, term, other in triples.values_list("pk", near, far):
        steps[term].append((triple, other))
    return steps


def _in_order(question: Question, found: Collection[int]) -> list[int]:
    terms = among(Term.objects.filter(kind=question.only) if question.only else Term.objects.all(), "pk", found)
    if question.relation in ("", "isa"):  # one page's wording, such as "popular free editor", is no answer
        wording = Q(kind=Term.Kind.CLASS, title="", imported_iri="", edited=[], document_count=1)
        terms = terms.exclude(wording & ~Q(key__in=listed(workspace_core().by_key)))
    rows = terms.values_list("kind", "label", "pk")
    return [pk for *_, pk in sorted((kind == "class", label.casefold(), pk) for kind, label, pk in rows)]


def paths_up(terms: Collection[int], kind: int, grounds: Grounds, first_links: Steps) -> dict[int, list[int]]:
    """For each term, the fewest `isa` triples that lead to `kind`. One in `first_links` starts with one of those."""
    links = grounds.accepted.filter(relation="isa")
    starts = {*terms, *(parent for term in terms for _, parent in first_links.get(term, ()))}
    upward = (
        _steps(links.filter(subject__in=above(starts, links)).order_by("pk"), "subject", "object") if starts else {}
    )
    found = {}
    for term in terms:
        paths = {term: list[int]()}
        for reached in (frontier := [term]):
            for triple, parent in (
                first_links[term] if reached == term and term in first_links else upward.get(reached, ())
            ):
                if parent not in paths:
                    paths[parent] = [*paths[reached], triple]
                    frontier.append(parent)
        found[term] = paths.get(kind, [])
    return found
