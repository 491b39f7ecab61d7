"""The shape of a name: what in it matters, where its head is, and which spellings are the same."""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote

from relations.language.inflection import gerund, is_word, singular
from relations.language.lexicon import ARTICLES, COMPANY_FORMS

# After one of these the head of a phrase has gone by.
AFTER_HEAD = frozenset(
    "of for in on to with from by at between over within into through across via without about against among that "
    "which where using used based designed written developed known called such as per".split()
)
JOINING = frozenset(["and", "or", "&", "/", "but"])
LITTLE_WORDS = AFTER_HEAD | ARTICLES | {"and", "or", "&", "is", "are", "its"}
# They praise or count a thing. Narrower than the parser's list: "main memory" and "primary key" are terms.
PRAISE = re.compile(
    r"^(?:(?:(?:most |more |very )?(?:(?:widely|commonly)[ -]used|well[ -]known|popular|famous|notable|important|"
    r"powerful|prominent)|an?|the|so-called|various|numerous|several|many|other|another|certain|"
    r"(?:type|kind|form|sort|piece)s? of) )+(?=\S)(?!(?:and|or|of|to|than)\b)"
)
COMPANY_FORM = re.compile(rf"(?<!\bof),? (?:{'|'.join(sorted(COMPANY_FORMS))})\.?$", re.IGNORECASE)
FULL_STOP = re.compile(r"^([^.]*[A-Z])\.$")  # a parser takes the end of "a dialect of C." for an initial
BRACKETED = re.compile(r" \([^()]*\)")
# A hyphen that joins two words. Those of "C--" and "8-1" are part of the name.
JOINER = re.compile(r"\s+|(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")
TYPOGRAPHY = str.maketrans({"’": "'", "‐": "-", "‑": "-", "–": "-", "♯": "#", "“": None, "”": None, '"': None})
ACRONYM_PLURAL = re.compile(r"(?<=[A-Z0-9][A-Z])(?:'?s|(?<=S)es)$")
ADVERB = r"(?!fly |rely )[a-z]*[^p\W]ly "
LEADING_VERBS = re.compile(rf"({ADVERB})?([a-z]+(?:(?:, [a-z]+)*,? (?:and|or) [a-z]+)?)(?= |$)")
LONGEST_KEY = 400  # characters: PostgreSQL cannot index a much longer one
LONGEST_SLUG = 80
LONGEST_TERM = 200  # characters, of a name that a person gives
PROPER = "^"  # starts the key of a name that could be taken for ordinary words


@lru_cache(maxsize=65536)
def tidy(text: str) -> str:
    """Without the words and marks that do not change what is meant."""
    if not text.isascii() or '"' in text:
        text = unicodedata.normalize("NFC", text).translate(TYPOGRAPHY) or text
    text = " ".join(text.split())
    if "(" in text or ")" in text:
        text = BRACKETED.sub("", text)
        if text.count("(") != text.count(")"):
            text = " ".join(re.sub("[()]", "", text).split()) or text
    if " " in text:
        text = PRAISE.sub("", text)
        text = text if text.rpartition(" ")[0].islower() and text[-2:].isupper() else COMPANY_FORM.sub("", text)
    return FULL_STOP.sub(r"\1", text)


@lru_cache(maxsize=65536)
def as_activity(phrase: str) -> str:
    """Both "create and edit the files" and "creates and edits files" give "creating and editing files"."""
    phrase = phrase.removeprefix("to ")
    verbs = LEADING_VERBS.match(phrase)
    if not verbs:
        return phrase
    opening = (verbs[1] or "") + re.sub(r"\b(?!(?:and|or)\b)[a-z]+", lambda verb: gerund(verb[0]), verbs[2])
    return opening + " ".join(word for word in phrase[verbs.end() :].split(" ") if word not in ARTICLES)


@lru_cache(maxsize=65536)
def singular_word(word: str) -> str:
    """Keeps the letter case. A capitalised word loses its ending only if that leaves a dictionary word."""
    if not word.endswith(("s", "a", "e", "i", "n")):
        return word
    stem, dash, last = word.rpartition("-")
    if last.islower():
        return stem + dash + singular(last)
    if last.istitle() and is_word(one := singular(last.lower())):
        return stem + dash + one.capitalize()
    return ACRONYM_PLURAL.sub("", word)


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Equal for spellings that differ in letter case, hyphens, spaces, articles or plurals."""
    *first, last = JOINER.split(name)
    if not first and is_capitalised(last):
        return ACRONYM_PLURAL.sub("", last).casefold()[:LONGEST_KEY]
    words = [singular(word) if word.islower() else word for word in first if word not in ARTICLES]
    last = singular_word(last)
    if words and words[-1][-1:].isdigit() and last[:1].isdigit():
        last = " " + last
    return ("".join(words) + last).casefold()[:LONGEST_KEY]


@lru_cache(maxsize=65536)
def plain_key(name: str) -> str:
    """The key of a name with no more known about it. In one word, capitals can matter: Windows, window; ADA, Ada."""
    folded = fold(name)
    if " " in name or not is_capitalised(name):
        return folded
    word = ACRONYM_PLURAL.sub("", name)
    return PROPER + word if len(word) <= 3 or is_ordinary(word) else folded


def is_capitalised(word: str) -> bool:
    return word != word.lower()


def is_ordinary(word: str) -> bool:
    """Whether the dictionary has it, in any letter case and number."""
    return is_word(word.lower()) or is_word(singular(word.lower()))


def head_position(words: list[str]) -> int:
    if AFTER_HEAD.isdisjoint(words):
        return len(words) - 1
    return next((at for at, word in enumerate(words[1:]) if word in AFTER_HEAD), len(words) - 1)


def head_of(name: str) -> str:
    words = name.split(" ")
    return words[head_position(words)]


@lru_cache(maxsize=65536)
def in_singular(name: str) -> str:
    words = name.split(" ")
    at = head_position(words)
    words[at] = singular_word(words[at])
    return " ".join(words)


@lru_cache(maxsize=65536)
def is_proper(name: str) -> bool:
    """Whether it is written as a name: "Internet Protocol" and "Windows 95", but not "Internet protocol"."""
    head = head_of(name)
    return is_capitalised(head.rpartition("-")[2]) or (
        not head.isalpha() and name[0].isupper() and not head[-2:].isalpha()
    )


def abbreviates(short: str, name: str) -> bool:
    """Whether the letters of `short` come in order in `name`, starting with its first and reaching its last word."""
    if " " in short or not is_capitalised(short[1:]):
        return False
    spelt = re.sub(r"^([A-Z])3(?=[A-Z])", r"\1\1\1", ACRONYM_PLURAL.sub("", short))  # W3C
    letters = [letter for letter in spelt.lower() if letter.isalnum()]
    words = [word for word in JOINER.split(name.lower()) if word]
    if len(letters) < 2 or len(words) < 2 or len(short) >= len(name) - 1:
        return False
    if words[0] in LITTLE_WORDS and not name[0].isupper():
        return False
    if not (words[0].startswith(letters[0]) or words[0].startswith("e" + letters[0])):
        return False
    if words[0] == short.lower():
        words[0] = letters[0]  # as in "GNU's Not Unix". "IBM" is not short for "IBM Informix"
    rest = iter("".join(words))
    unused = [word for word in words[1:] if word[0] not in letters and word not in LITTLE_WORDS]
    return not unused and all(letter in rest for letter in letters)


def slug_of(label: str) -> str:
    """A readable local name for an IRI."""
    spelt = label.replace("+", "_plus").replace("#", "_sharp").replace("*", "_star").replace("'", "")
    spelt = re.sub(r"(?<!\S)\.(?=\w)", "dot_", spelt)
    slug = re.sub(r"(?:[^\w.-]|_)+", "_", spelt)[:LONGEST_SLUG].strip("_.") or "term"
    return slug if slug.isascii() else "".join(letter if letter.isalpha() else quote(letter) for letter in slug)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for spellings that differ only in letter case, punctuation, article or plural. HTTPS is no plural."""
    words = re.findall(r"\w+[+#]*", name.lower())
    key = "".join(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)
    return key.removesuffix("s") if len(key) > 3 and not name.endswith("S") else key
