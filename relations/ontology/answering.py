"""A question's answers. Membership is inferred along `isa`. What is said of a class is not handed to its members."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet

from relations.core.choice import workspace_core
from relations.lib.bulk import among, listed
from relations.models import Question, Status, Term, Triple, Withdrawal
from relations.models.triples import ACCEPTED, status_in
from relations.ontology.walking import above, below, ids_in, reached

Steps = dict[int, list[tuple[int, int]]]  # by term: each of some triples, with its other end
WITHHELD = (Withdrawal.BLOCKED, Withdrawal.EXCLUDED, Withdrawal.CIRCULAR)


class Grounds(NamedTuple):
    """The triples that answers may rest on."""

    accepted: QuerySet[Triple]
    waiting: QuerySet[Triple]

    @property
    def links(self) -> QuerySet[Triple]:
        return self.accepted.filter(relation="isa")

    @classmethod
    def seen(cls, veiled: Collection[int] = (), waiting: Collection[int] = ()) -> "Grounds":
        """The `veiled` triples are left out, whatever their status, unless they are given as `waiting`."""
        unveiled = ~Q(pk__in=listed(veiled))
        queued = Triple.objects.filter(status_in(Status.QUEUED) & unveiled | Q(pk__in=listed(waiting)))
        return cls(ACCEPTED.filter(unveiled).exclude(withdrawn__in=WITHHELD), queued)

    @classmethod
    def released(cls, people_only: bool, facts: Collection[int]) -> "Grounds":
        """A file has its `facts`, and every link in effect: one that it leaves out is implied by others."""
        accepted = cls.seen().accepted.filter(Q(relation="isa") | Q(pk__in=listed(facts)))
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
    stated = [_stated(question, triples, grounds) for triples in grounds]
    ends = ("object", "subject") if question.inverse else ("subject", "object")
    kind, members, waiting_links = question.kind_id, set[int](), Steps()
    # The narrower end goes first: few things have a fact about one term, and a class may have most things under it.
    if kind and not question.term:
        members, waiting_links = _members(kind, grounds)
        stated = (
            [among(each, ends[0], members | waiting_links.keys()) for each in stated] if question.relation else stated
        )
    facts, waiting_facts = (_steps(each, *ends) for each in stated)
    found = facts.keys() | waiting_facts.keys()
    if kind and question.term:
        members, waiting_links = _members_among(found, kind, grounds)
    if kind:
        is_one_thing = question.relation and question.kind and question.kind.kind == Term.Kind.INDIVIDUAL
        fitting = (members | waiting_links.keys()) - (set() if is_one_thing else {kind})
        found = found & fitting if question.relation else fitting
    if question.term:  # one fact is enough
        waiting_facts = {term: some for term, some in waiting_facts.items() if term not in facts}
    ordered = _in_order(question, found)
    unsure = waiting_links.keys() | (waiting_facts.keys() - facts.keys())
    sure, waiting = [pk for pk in ordered if pk not in unsure], [pk for pk in ordered if pk in unsure]
    return Answers(sure, waiting, facts, waiting_facts, waiting_links)


def _stated(question: Question, triples: QuerySet[Triple], grounds: Grounds) -> QuerySet[Triple]:
    stated = triples.filter(relation=question.relation) if question.relation else triples.none()
    far = "subject" if question.inverse else "object"
    return stated.filter(**{f"{far}__in": below([question.term.pk], grounds.links)}) if question.term else stated


def _members(kind: int, grounds: Grounds) -> tuple[set[int], Steps]:
    """Also the waiting links that would add one."""
    members = ids_in(below([kind], grounds.links))
    joining = among(grounds.waiting.filter(relation="isa"), "object", members)
    return members, _joining(_steps(joining, "subject", "object"), members)


def _members_among(terms: set[int], kind: int, grounds: Grounds) -> tuple[set[int], Steps]:
    waiting = _steps(among(grounds.waiting.filter(relation="isa"), "subject", terms), "subject", "object")
    children = defaultdict(list)
    for child, steps in _upward(terms, waiting, grounds).items():
        for _, parent in steps:
            children[parent].append(child)
    members = reached(kind, children)
    return members, _joining(waiting, members)


def _joining(links: Steps, members: set[int]) -> Steps:
    useful = (
        (term, [step for step in some if step[1] in members]) for term, some in links.items() if term not in members
    )
    return {term: some for term, some in useful if some}


def _upward(terms: Collection[int], waiting_links: Steps, grounds: Grounds) -> Steps:
    """The accepted links above these terms, and above the parents that their waiting links would give them."""
    starts = {*terms, *(parent for term in terms for _, parent in waiting_links.get(term, ()))}
    return _steps(grounds.links.filter(subject__in=above(starts, grounds.links)), "subject", "object") if starts else {}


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
    upward, found = _upward(terms, first_links, grounds), {}
    for term in terms:
        paths = {term: list[int]()}
        for step in (frontier := [term]):
            for triple, parent in (
                first_links[term] if step == term and term in first_links else sorted(upward.get(step, ()))
            ):
                if parent not in paths:
                    paths[parent] = [*paths[step], triple]
                    frontier.append(parent)
        found[term] = paths.get(kind, [])
    return found
