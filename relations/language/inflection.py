"""English endings. A word is changed only by rules that WordNet can confirm, or that are nearly always right."""

import re
from functools import cache, lru_cache

from spellchecker import SpellChecker

from relations.language import wordnet

IRREGULAR_PLURALS = {
    "analyses": "analysis",
    "automata": "automaton",
    "bases": "base",
    "children": "child",
    "corpora": "corpus",
    "criteria": "criterion",
    "indices": "index",
    "matrices": "matrix",
    "mice": "mouse",
    "phenomena": "phenomenon",
    "schemata": "schema",
    "thesauri": "thesaurus",
    "vertices": "vertex",
}
NOT_PLURAL = re.compile(
    r"(ss|[^n]us|[sx]is|\Ws)$|^\.|^(news|series|species|means|alias|bias|canvas|lens|chaos|has|was)$"
)
# Fields of study, unlike "topics" and "metrics".
FIELD = re.compile(r"(graph|mat|phys|lyt|tron|bot|nom|net|nam|[^r]ist|mant|eth|chan|opt|biometr|vion|atist)ics$")
IRREGULAR_VERBS = {"is": "be", "are": "be", "has": "have", "does": "do"}


def is_word(word: str) -> bool:
    return bool(wordnet.senses(word))


@lru_cache(maxsize=65536)
def singular(word: str) -> str:
    """Of a word in lower case."""
    if word in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[word]
    if len(word) < 4 or not word.endswith("s") or NOT_PLURAL.search(word) or FIELD.search(word):
        return word
    return _without_s(word)


def _without_s(word: str) -> str:
    stems = [word[:-1]]
    if word.endswith("ies") and word not in ("ties", "lies", "cookies"):
        stems.insert(0, word[:-3] + "y")
    elif re.search(r"(ss|x|sh)es$", word):
        stems.insert(0, word[:-2])
    elif re.search(r"(s|z|ch|o)es$", word):
        stems.append(word[:-2])
    return next(filter(is_word, stems), stems[0])


@lru_cache(maxsize=8192)
def gerund(verb: str) -> str:
    """Of a verb in lower case, in its plain or third-person form."""
    if verb.endswith("ing") and re.search("[aeiouy]", verb[:-3]):
        return verb
    verb = IRREGULAR_VERBS.get(verb, verb)
    if verb.endswith("s") and not verb.endswith(("ss", "us", "ias")):
        verb = _without_s(verb)
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    if re.search(r"..[^eoy]e$|^use$", verb):
        return verb[:-1] + "ing"
    plain, doubled = verb + "ing", verb + verb[-1] + "ing"
    if re.fullmatch(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]", verb):
        return doubled
    # In a longer verb it goes by the stress, which only a dictionary knows: "limiting", but "omitting".
    return max(plain, doubled, key=_dictionary().__getitem__) if re.search("[aeiou][^aeiouwxy]$", verb) else plain


@cache
def _dictionary() -> SpellChecker:
    """How often each spelling is used."""
    return SpellChecker()


def plain_form(word: str) -> str:
    """Of a word in lower case: "supports", "supported" and "supporting" give "support"."""
    if not (ending := re.search(r"(?<=\w{2})(?:ed|ing)$", word)):
        return IRREGULAR_VERBS.get(word) or singular(word)
    stem = word[: ending.start()]
    stems = (each for each in (stem, stem + "e", stem[:-1], stem[:-1] + "y") if is_word(each))
    fitting = [each for each in stems if gerund(each) == f"{stem}ing" or (each[-1] == "y" and stem[-1] == "i")]
    return max(fitting, key=_dictionary().__getitem__, default=word)
