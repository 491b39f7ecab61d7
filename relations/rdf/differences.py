"""What changed between two states of the ontology."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import NamedTuple, NotRequired, TypedDict

from relations.lib.counting import counted
from relations.models import Question
from relations.ontology.answering import Grounds, answers_to
from relations.ontology.questions import in_words, saved_questions
from relations.ontology.walking import reached
from relations.rdf.write.contents import Entry, Ontology
from relations.vocabulary import reads_as

Named = tuple[str, str, str]  # a fact, by its terms' names


class TermOutline(NamedTuple):
    label: str
    kind: str
    definition: str
    deprecated: bool
    replacement: str


class Answered(NamedTuple):
    question: str
    answers: dict[str, str]  # each in words, by its terms' names


class Outline(TypedDict):
    """An ontology as JSON. Terms go by name, so that a new base IRI is no change."""

    terms: dict[str, TermOutline]
    facts: list[Named]
    questions: NotRequired[dict[str, Answered]]  # the saved ones, by id. A release of format 1 has none


@dataclass(frozen=True)
class Difference:
    facts_added: list[str]
    facts_removed: list[str]
    terms_added: list[str]
    terms_removed: list[str]
    terms_merged: list[str]
    terms_renamed: list[str]
    terms_reclassified: list[str]
    terms_redefined: list[str]
    answers_added: list[str] = field(default_factory=list)
    answers_removed: list[str] = field(default_factory=list)
    questions_added: list[str] = field(default_factory=list)

    def sections(self) -> list[tuple[str, list[str]]]:
        """The kinds of change that occur, each under a heading such as "2 facts added"."""
        found = ((each.name.split("_"), getattr(self, each.name)) for each in fields(self))
        return [(f"{counted(len(lines), nouns[:-1])} {verb}", lines) for (nouns, verb), lines in found if lines]

    def listing(self) -> str:
        return "\n".join("\n  ".join((f"{heading}:", *lines)) for heading, lines in self.sections()) or "No changes."

    def __str__(self) -> str:
        return ", ".join(heading for heading, _ in self.sections()) or "no changes"


def outline(ontology: Ontology, people_only: bool) -> Outline:
    terms = {
        entry.name: TermOutline(
            entry.label,
            "a class" if entry.is_class else "an individual",
            entry.definition,
            entry.deprecated,
            entry.replacement.name if entry.replacement else "",
        )
        for entry in ontology.entries
    }
    facts = [(fact.subject.name, fact.relation, fact.object.name) for fact in ontology.facts]
    entries = {each.id: each for each in ontology.entries if not each.deprecated}
    grounds = Grounds.released(people_only, [fact.id for fact in ontology.facts if fact.relation != "isa"])
    questions = {str(each.pk): _answered(each, grounds, entries) for each in saved_questions()}
    return {"terms": terms, "facts": facts, "questions": questions}


def _answered(question: Question, grounds: Grounds, entries: Mapping[int, Entry]) -> Answered:
    """Only with the terms that are exported. Where the question leaves the other end open, each fact is an answer."""
    answers = answers_to(question, grounds)
    found = [entries[term] for term in answers.sure if term in entries]
    if question.term or not question.relation:
        return Answered(in_words(question), {entry.name: entry.label for entry in found})
    pairs = ((entry, entries[other]) for entry in found for _, other in answers.facts[entry.id] if other in entries)
    ends, words = (pair[::-1] if question.inverse else pair for pair in pairs), reads_as(question.relation)
    return Answered(in_words(question), {f"{s.name} {o.name}": f"{s.label} {words} {o.label}" for s, o in ends})


def difference(before: Outline, after: Outline) -> Difference:
    old, new = _live_terms(before), _live_terms(after)
    heirs = {name: heir for name, term in after["terms"].items() if (heir := TermOutline(*term).replacement)}
    # A fact that has only followed its term into another is neither added nor removed.
    old_facts = {(heirs.get(a, a), relation, heirs.get(b, b)): (a, relation, b) for a, relation, b in before["facts"]}
    new_facts = {(a, relation, b) for a, relation, b in after["facts"]}
    kept = [(old[name], new[name]) for name in old.keys() & new.keys()]
    gone = old.keys() - new.keys()
    changes = (
        *_not_both(
            (_in_words(fact, new) for fact in _not_implied(new_facts - old_facts.keys(), old_facts)),
            (_in_words(old_facts[fact], old) for fact in _not_implied(old_facts.keys() - new_facts, new_facts)),
        ),
        *_not_both(
            (new[name].label for name in new.keys() - old.keys()), (old[name].label for name in gone - heirs.keys())
        ),
        (f"{old[name].label} → {new[heirs[name]].label}" for name in gone & heirs.keys()),
        (f"{was.label} → {now.label}" for was, now in kept if was.label != now.label),
        (f"{now.label} is now {now.kind}" for was, now in kept if was.kind != now.kind),
        (f"{now.label}: {now.definition or '(none)'}" for was, now in kept if was.definition != now.definition),
        *_answer_changes(before.get("questions", {}), after.get("questions", {})),
    )
    return Difference(*map(sorted, changes))


def _not_implied(facts: Iterable[Named], others: Iterable[Named]) -> Iterator[Named]:
    """A file leaves out an `isa` link that follows from others, so it can come or go with no change of meaning."""
    parents = defaultdict(list)
    for child, relation, parent in others:
        if relation == "isa":
            parents[child].append(parent)
    return ((a, relation, b) for a, relation, b in facts if relation != "isa" or b not in reached(a, parents))


def _answer_changes(before: Mapping[str, Answered], after: Mapping[str, Answered]) -> list[Iterable[str]]:
    added, removed, new = list[str](), list[str](), list[str]()
    for pk, (question, now) in after.items():
        if pk not in before:
            new.append(f"{question} {counted(len(now), 'answer')}")
            continue
        _, was = before[pk]
        added += (f"{question} {now[key]}" for key in now.keys() - was.keys())
        removed += (f"{question} {was[key]}" for key in was.keys() - now.keys())
    return [*_not_both(added, removed), new]


def _not_both(added: Iterable[str], removed: Iterable[str]) -> tuple[Iterable[str], Iterable[str]]:
    """A term that has only changed its IRI reads the same on both sides."""
    new, old = Counter(added), Counter(removed)
    return (new - old).elements(), (old - new).elements()


def _in_words(fact: Named, terms: dict[str, TermOutline]) -> str:
    subject, relation, object = fact
    return f"{terms[subject].label} {reads_as(relation, terms[object].label)} {terms[object].label}"


def _live_terms(side: Outline) -> dict[str, TermOutline]:
    terms = ((name, TermOutline(*term)) for name, term in side["terms"].items())
    return {name: term for name, term in terms if not term.deprecated}
