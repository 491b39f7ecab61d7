"""A field's or a category's words as a mention."""

import re

from relations.language.glossary import Glossary
from relations.language.spelling import AFTER_HEAD, in_singular, is_ordinary, is_proper, singular_word
from relations.values.curated import RULES
from relations.values.field import KIND_NOUNS
from relations.values.findings import Mention

QUALIFYING = AFTER_HEAD | {"programmed", "created", "established", "listed", "introduced", "disestablished", "made"}
NAMES = frozenset(RULES["names"].split())
ORDINARY_ENDINGS = ("ing", "ed", "ly", "ic", "al", "ar")
FAMILIES = {name: frozenset(nouns.split()) for name, nouns in RULES["categories"]["families"].items()}
LONGEST = 6  # words


def topic_mention(glossary: Glossary) -> Mention:
    return Mention(glossary.topic, None, None, True, "", "", "")


def mention(text: str, start: int, end: int, *, is_name: bool = False, link: str = "") -> Mention:
    tags = " ".join(["NNP" if is_name else "NN"] * len(text.split()))
    return Mention(text, start, end, False, link, tags, "")


def noun_phrase(name: str) -> list[str]:
    """Its words up to the head: "Web browsers for Linux" gives two."""
    words = re.sub(r" ?\([^()]*\)", "", name).split()
    ends = (at for at, word in enumerate(words[1:], 1) if word in QUALIFYING)
    return words[: next(ends, len(words))]


def kind_noun(words: list[str]) -> str:
    """The head, if it says what kind of thing something is."""
    head = singular_word(words[-1]).lower() if 0 < len(words) <= LONGEST else ""
    return head if head in KIND_NOUNS and not {"and", "or", "&"} & set(words[-2:]) else ""


def as_common(words: list[str]) -> str:
    """Without the capitals that only a heading gives it, and in the singular."""
    is_heading = len(words) > 1 and is_proper(" ".join(words))
    plain = [word.lower() if _is_plain(word) and (is_heading or not at) else word for at, word in enumerate(words)]
    if len(words) > 2 and words[1].istitle() and not is_heading:
        plain[0] = words[0]  # it opens a name: "World Wide Web Consortium standards"
    return in_singular(" ".join(plain))


def _is_plain(word: str) -> bool:
    is_known = all(is_ordinary(part) or part == "to" or part.endswith(ORDINARY_ENDINGS) for part in word.split("-"))
    return word[1:].islower() and is_known and NAMES.isdisjoint(word.split("-"))
