"""From accepted facts to an ontology of concepts: a wording that only one thing is said to be is no class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter

from relations.core.concepts import NOTHING, Concepts, Core
from relations.language.lexicon import RELATIVE_MODIFIERS
from relations.models import Status
from relations.rdf.write.contents import Entry, Fact
from relations.values.documents import topic_name

Links = dict[Entry, dict[Entry, Fact]]


def as_concepts(facts: Sequence[Fact], core: Core) -> list[Fact]:
    """The `isa` facts must form no cycle."""
    tree = _Tree(_without_synonyms([fact for fact in facts if not _is_idle(fact)]))
    vague = {hint for concept in core.concepts.values() for hint in concept.hints}
    for entry in reversed(tree.top_down):
        if entry.label in vague and not entry.concept:
            tree.drop_remarks_on(entry)
        tree.pass_over_if_unshared(entry)
    return sorted([*tree.other_facts, *tree.direct_links()], key=Fact.order)


def disjoint_pairs(
    facts: Sequence[Fact], others: Iterable[Entry], core: Core
) -> tuple[list[tuple[Entry, Entry]], list[str]]:
    """The disjoint classes that are in use, and a note on each pair that an accepted fact goes against."""
    tree, kinds, broken = _Tree(facts), dict[Entry, Concepts](), dict[tuple[str, str], Entry]()
    for entry in tree.top_down:
        kinds[entry] = NOTHING.union(_own_mark(entry), *(kinds[parent] for parent in tree.parents[entry]))
        for pair in core.clashes(kinds[entry]) if len(tree.parents[entry]) > 1 or entry.mark else ():
            broken[pair] = min(entry, broken.get(pair, entry), key=lambda each: each.slug)
    entries = {entry.mark: entry for entry in (*tree.top_down, *others) if entry.mark}
    pairs = sorted(core.clashes(frozenset(entries)) - broken.keys())
    notes = [
        f"that “{entries[a].label}” and “{entries[b].label}” are disjoint: “{both.label}” is accepted as both"
        for (a, b), both in broken.items()
    ]
    return [(entries[one], entries[other]) for one, other in pairs], sorted(notes)


def _is_idle(fact: Fact) -> bool:
    """The machine's link from a concept to a wording only repeats the core. And Linux is no "Linux distribution"."""
    if fact.relation != "isa" or fact.status != Status.AUTO_ACCEPTED or fact.is_placement:
        return False
    is_its_namesake = fact.object.label.startswith(f"{topic_name(fact.subject.label)} ")
    return is_its_namesake or (bool(fact.subject.concept) and not fact.object.concept)


def _is_telling(entry: Entry) -> bool:
    return bool(entry.concept) or entry.has_page or " " in entry.label


def _own_mark(entry: Entry) -> Concepts:
    return frozenset([entry.mark]) if entry.mark else NOTHING


def _without_synonyms(facts: Sequence[Fact]) -> list[Fact]:
    """A class that is only the core's other name for a concept hands its facts over to that concept."""
    same = {
        fact.subject: fact.object
        for fact in facts
        if fact.relation == "isa" and fact.object.concept and fact.subject.synonym_of == fact.object.concept
    }
    wanted = _wanted(facts)
    same = {entry: concept for entry, concept in same.items() if entry not in wanted}
    kept: dict[tuple[Entry, str, Entry], Fact] = {}
    for fact in sorted(facts, key=_precedence):
        subject, object = same.get(fact.subject, fact.subject), same.get(fact.object, fact.object)
        if not (fact.subject in same and fact.relation == "isa"):
            kept.setdefault((subject, fact.relation, object), fact._replace(subject=subject, object=object))
    return [fact for fact in kept.values() if fact.subject is not fact.object]


def _wanted(facts: Sequence[Fact]) -> set[Entry]:
    """The terms that stay however few facts name them: those with a page, and those that people have had a hand in."""
    return {
        entry
        for fact in facts
        for entry in (fact.subject, fact.object)
        if entry.has_page or entry.is_settled or fact.status == Status.ACCEPTED
    }


def _precedence(fact: Fact) -> tuple:
    return fact.status != Status.ACCEPTED, fact.is_placement, -fact.score, fact.order()


class _Tree:
    def __init__(self, facts: Sequence[Fact]) -> None:
        self.other_facts = [fact for fact in facts if fact.relation != "isa"]
        self.parents: Links = defaultdict(dict)
        self.children: Links = defaultdict(dict)
        for fact in facts:
            if fact.relation == "isa":
                self._link(fact)
        self.top_down = list(TopologicalSorter(self.parents).static_order())
        self.wanted = _wanted(facts)
        self.described = {fact.subject for fact in facts if not fact.is_placement}
        self.objects = {fact.object for fact in self.other_facts}

    def pass_over_if_unshared(self, entry: Entry) -> None:
        """Its child, if it has one, goes straight under its parents. Call it for children before their parents."""
        children, parents = self.children[entry], self.parents[entry]
        if not entry.is_class or entry.has_page or entry in self.described or entry in self.objects:
            return
        if any(link.status == Status.ACCEPTED for link in parents.values()):
            return
        if children and (entry.concept or entry in self.wanted or self._is_shared(entry)):
            return
        if any(self._is_all_that_is_known(entry, child) for child in children):
            return
        for child, fact in children.items():
            del self.parents[child][entry]
            for parent in parents:
                self._link(fact._replace(object=parent))
        for parent in parents:
            del self.children[parent][entry]
        children.clear()
        parents.clear()

    def drop_remarks_on(self, vague: Entry) -> None:
        """To be "a component" or "a platform" tells nothing, unless a page has no more to say of its topic."""
        for child, fact in list(self.children[vague].items()):
            is_wanted = fact.is_placement or fact.status == Status.ACCEPTED
            if not is_wanted and not (child.has_page and len(self.parents[child]) == 1):
                del self.parents[child][vague], self.children[vague][child]

    def direct_links(self) -> Iterator[Fact]:
        """Without those that follow from others."""
        for parents in list(self.parents.values()):
            implied = self._above(parents) if len(parents) > 1 else set()
            yield from (fact for parent, fact in parents.items() if parent not in implied)

    def _is_all_that_is_known(self, entry: Entry, child: Entry) -> bool:
        """A page calls its topic only this, and there is nothing better: "billing system" says more than "system"."""
        if not child.has_page or len(self.parents[child]) > 1 or self.parents[child][entry].is_placement:
            return False
        return entry.label.count(" ") < 2 and not any(map(_is_telling, self._above([entry])))

    def _is_shared(self, entry: Entry) -> bool:
        """The members of one sentence's list ("larger companies, such as…") make no class, nor does an opinion."""
        is_opinion = entry.label.split(" ")[0] in RELATIVE_MODIFIERS
        return entry.documents != 1 and not is_opinion and len(self._direct_children(entry)) > 1

    def _direct_children(self, entry: Entry) -> list[Entry]:
        return [child for child in self.children[entry] if entry not in self._above(self.parents[child], entry)]

    def _above(self, entries: Iterable[Entry], skipped: Entry | None = None) -> set[Entry]:
        found: set[Entry] = set()
        frontier = [entry for entry in entries if entry is not skipped]
        for entry in frontier:
            new = self.parents[entry].keys() - found
            found |= new
            frontier += new
        return found

    def _link(self, fact: Fact) -> None:
        best = min(fact, self.parents[fact.subject].get(fact.object, fact), key=_precedence)
        self.parents[fact.subject][fact.object] = self.children[fact.object][fact.subject] = best
