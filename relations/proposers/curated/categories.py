"""A category of things says what its members are. One of a subject, such as "Data management", says nothing."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from relations.language.glossary import Glossary
from relations.language.spelling import is_proper, singular_word
from relations.proposers.curated.wording import FAMILIES, as_common, kind_noun, mention, noun_phrase, topic_mention
from relations.values.curated import RULES, fits_any
from relations.values.findings import Finding
from relations.values.vocabulary import CATEGORY

RULE = RULES["categories"]
DROPPED, PLATFORMS = (frozenset(RULE[name].split()) for name in ("dropped", "platforms"))
GENERAL = frozenset(RULE["general"].split())
LABEL = "Category: "


def category_findings(glossary: Glossary) -> Iterator[Finding]:
    best: dict[str, Finding] = {}
    for name in glossary.document.categories:
        words = noun_phrase(name)
        for kind, start, end in _kinds(name, words) if _names_a_set(name, words) else ():
            if score := _score(glossary, kind_noun(words), kind):
                ends = topic_mention(glossary), "isa", mention(kind, len(LABEL) + start, len(LABEL) + end)
                found = Finding(*ends, LABEL + name, (CATEGORY,), "", CATEGORY, score, "", {})
                best[kind] = max(best.get(kind, found), found, key=lambda each: each.score)
    yield from best.values()


def _names_a_set(name: str, words: list[str]) -> bool:
    if not kind_noun(words) or fits_any(name.lower(), RULE["ignored"]) or {"and", "or"} & set(words):
        return False
    if words[1:] and words[-1].istitle():  # a name: "Citrix Systems"
        return False
    is_counted = singular_word(words[-1]) != words[-1] and not words[-1].endswith(("ics", "ia"))
    return is_counted or fnmatchcase(words[-1].lower(), "*[!d]ware")


def _score(glossary: Glossary, head: str, kind: str) -> float:
    if f" {glossary.topic} ".lower() in f" {kind} ".lower():  # the category is named after the page
        return 0
    called = {singular_word(word) for word in glossary.kind_words[-1:]}
    is_named = is_proper(glossary.topic) and not glossary.document.text.startswith(("A ", "An "))
    if head not in called and not (is_named and any(head in each and called & each for each in FAMILIES.values())):
        return RULE["named_score"] if is_named else 0
    lead = glossary.document.text.lower()
    has_words = all(
        word[: max(len(word) - 3, 4)] in lead for word in re.findall(r"\w+", kind.lower()) if word not in GENERAL
    )
    return RULE["confirmed_score" if has_words or kind in RULE["also"].values() else "fitting_score"]


def _kinds(name: str, words: list[str]) -> Iterator[tuple[str, int, int]]:
    """Each with where the category's name says it."""
    also = RULE["also"].get(words[0].lower()) if kind_noun(words) in FAMILIES["software"] else None
    if also:
        yield also, 0, len(words[0])
    rest = words[bool(also) :]
    rest = rest[1:] if also and rest[1:] and rest[0] == "software" else rest  # "Free software operating systems"
    dropped = DROPPED | PLATFORMS if kind_noun(words) in FAMILIES["software"] else DROPPED
    while rest[1:] and (rest[0].lower() in dropped or re.fullmatch(r"\d{4}s?", rest[0])):
        rest = rest[1:]
    if rest[1:] or (rest and singular_word(rest[0]).lower() not in GENERAL):
        yield as_common(rest), name.find(rest[0]), name.rfind(rest[-1]) + len(rest[-1])
