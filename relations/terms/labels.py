"""A term's label, kind and aliases, from the ways in which it is mentioned."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from relations.language.spelling import (
    LONGEST_KEY,
    fold,
    head_of,
    in_singular,
    is_capitalised,
    is_ordinary,
    is_proper,
    tidy,
)
from relations.terms.senses import Sense, Use
from relations.values.documents import topic_name
from relations.values.field import OFTEN_NAMED

MOST_ALIASES = 20
LIKELY = 0.65  # the score from which a triple will probably be in the ontology, so that its terms need a place
CREDIBLE = 0.5  # the score from which a statement's grammar is taken as a clue


def label_of(readings: list[tuple[Sense, Use]]) -> str:
    """A document's name for it if there is one, or else its commonest spelling, in the singular unless it is a name."""
    if titled := [sense.name for sense, _ in readings if sense.title]:
        return max(titled)  # lower case, where links disagree
    names = [sense.name if use.is_activity else _as_label(sense.name, use) for sense, use in readings]
    if len(names) == 1:
        return names[0][:LONGEST_KEY]
    counts = Counter(names)
    return min(counts, key=lambda name: (-counts[name], not name.islower(), len(name), name))[:LONGEST_KEY]


def _as_label(name: str, use: Use) -> str:
    keeps_ending = is_proper(name) and not use.names_a_kind and not head_of(name)[-2:-1].isupper()
    one = name if keeps_ending else in_singular(name)
    return one if fold(one) == fold(name) else name


def is_purpose(uses: Collection[Use]) -> bool:
    return bool(uses) and all(use.is_activity for use in uses)


def is_individual(label: str, uses: Collection[Use]) -> bool:
    """One particular thing, such as a product, a company or a person, and not a kind of thing."""
    name = topic_name(label) or label
    if not uses:
        return is_proper(name)
    if name.islower() and not _is_lower_case_name(name, uses):
        return False
    if any(use.is_activity for use in uses):
        return False
    as_kind = sum(_weight(use) for use in uses if _is_counted(name, use))
    as_one = sum(_weight(use) for use in uses if not _is_counted(name, use))
    if is_proper(name) or name.islower():
        return as_kind < 0.3 * (as_kind + as_one)
    # "The Linux kernel" and "Dijkstra's algorithm" are one thing each; "a Linux distribution" is not.
    first = name.partition(" ")[0]
    is_owned = is_capitalised(first) and first.endswith("'s")
    with_the = sum(_weight(use) for use in uses if use.determiner == "the")
    is_unique = with_the > as_one / 2 or head_of(name) in OFTEN_NAMED
    is_mass = name.endswith("ing") or in_singular(name) != name
    return not as_kind and not is_mass and is_capitalised(first) and (is_owned or is_unique)


def _weight(use: Use) -> float:
    """A thing's own document knows best what it is."""
    return (3 if use.is_topic else 1) * (1 if use.score >= CREDIBLE else 0.2)


def _is_counted(name: str, use: Use) -> bool:
    """Whether it is spoken of as one of many: "an API", "APIs", "X is a ..."."""
    if use.is_object and use.relation == "isa":
        return use.score >= CREDIBLE or use.determiner in ("a", "an")
    written = tidy(use.text)
    is_its_name = is_proper(name) and (written.lower() == name.lower() or set(written.split()) <= set(name.split()))
    is_plural = in_singular(written) != written and not is_its_name
    return is_plural or use.determiner in ("a", "an", "each", "every")


def _is_lower_case_name(name: str, uses: Iterable[Use]) -> bool:
    """Like "grep" and "npm": no dictionary word, and said with no article to be something."""
    if " " in name or re.search(r"(ing|tion|ware|ity|ics|ment|ism|ness|sort|code)$", name):
        return False
    is_defined = any(use.relation == "isa" and not use.is_object and use.score >= CREDIBLE for use in uses)
    return is_defined and not all(map(is_ordinary, name.split("-")))


def aliases_of(label: str, names: Iterable[str]) -> list[str]:
    """Other names, leaving out those that differ from an earlier one only in letter case or number."""
    if not (others := set(names) - {label}):
        return []
    seen, aliases = {in_singular(label).lower()}, []
    for name in sorted(others):
        if (plain := in_singular(name).lower()) not in seen:
            seen.add(plain)
            aliases.append(name)
    return aliases[:MOST_ALIASES]
