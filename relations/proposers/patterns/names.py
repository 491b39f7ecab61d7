"""Matches an added relation's pattern by word order, where a list of names follows it.

The tagger finds terms for the built-in relations only, and the parser alone seldom gets a list of unknown names right.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_nominal, is_verb
from relations.language.phrases import Phrase, phrase_of
from relations.proposers.patterns.syntax import ANY_WORD, Pattern
from relations.values.field import NAME_ENDINGS, STANDS_FOR_WHOLE

LONGEST_GAP = 8  # words between a verb and its preposition: "released as free software under"
MOST_SKIPPED = 6  # ordinary words in a row, in a list: "a variety of platforms, including"
LISTING = frozenset(
    (
        "and",
        "or",
        "of",
        "including",
        "such",
        "as",
        "well",
        "like",
        "both",
        "running",
        "through",
        "based",
        "called",
        ",",
        ":",
    )
)
SPELLING_OUT = ("abbreviation", "acronym", "initialism", "short", "stand")  # before "for"
DATE = re.compile(r"(?:19|20)\d\d|(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber")
SUFFIX = re.compile(r"-(?:based|licensed|compatible)")


class Trigger(NamedTuple):
    """Where a sentence has the words between X and Y."""

    first: Token
    last: Token
    gap: int  # other words among them


class Listed(NamedTuple):
    name: Phrase
    skipped: int  # ordinary words before it
    modifies: bool  # an ordinary noun follows it, as in "Java applications"


def wording_of(pattern: Pattern) -> list[frozenset[str]]:
    """The words between X and Y, without an auxiliary "be". Empty unless the pattern runs from X to Y."""
    first, *middle, last = pattern.steps
    if "X" not in first.words or "Y" not in last.words or any(step.compounds for step in middle):
        return []
    parts = [part for step in middle for part in (*({word} for word in step.link.split()), step.words)]
    parts += ({word} for word in last.link.split())
    return [frozenset(part) for part in (parts[1:] if parts[1:] and parts[0] == {"be"} else parts)]


def triggers(tree: Tree, pattern: Pattern, wording: list[frozenset[str]]) -> Iterator[Trigger]:
    is_passive = pattern.steps[1].words == {"be"} and len(pattern.steps) > 3
    for before, last in pairwise(tree.tokens):
        if (
            not _is_one_of(last, wording[-1])
            or before.lemma in SPELLING_OUT
            or not (first := _opening(tree, last, wording[:-1]))
        ):
            continue
        if is_passive and is_verb(first):
            fits = first.tag in ("VBN", "VBD") and not tree.children(first, "dobj")
        else:
            fits = is_passive or len(pattern.steps) == 2 or (is_verb(first) and not tree.children(first, "auxpass"))
        if fits:
            yield Trigger(first, last, last.index - first.index + 1 - len(wording))


def _is_one_of(token: Token, words: frozenset[str]) -> bool:
    return token.lemma in words or token.text.lower() in words or ANY_WORD in words


def _opening(tree: Tree, token: Token, before: list[frozenset[str]]) -> Token | None:
    for words in reversed(before):
        reach = 1 if token.lemma in ("of", "to") else LONGEST_GAP + 1
        for token in reversed(tree.tokens[max(token.index - reach, 0) : token.index]):  # noqa: B020
            if _is_one_of(token, words):
                break
            if is_verb(token) and token.dependency != "amod":
                return None
        else:
            return None
    return token


def names_after(tree: Tree, trigger: Trigger) -> Iterator[Listed]:
    words, skipped, run, at = _written_words(tree.tokens[trigger.last.index + 1 :]), 0, 0, 0
    while at < len(words):
        end = _end_of_name(words, at)
        following = words[end][0] if end < len(words) else None
        if end == at:
            word = words[at]
            if _ends_list(word, trigger) or (run := run + (word[0].lemma not in LISTING)) > MOST_SKIPPED:
                return
            skipped += is_nominal(word[-1])
        elif not following or following.tag != "POS":
            tokens = [token for word in words[at:end] for token in word]
            yield Listed(_without_suffix(tree, tokens), skipped, bool(following and following.tag[:2] == "NN"))
            if following and (following.lemma == "of" or following.tag in ("VBZ", "VBP", "MD")):
                return
            run = 0
        at = max(end, at + 1)


def _written_words(tokens: list[Token]) -> list[list[Token]]:
    """Without what is in brackets."""
    words: list[list[Token]] = []
    depth, glued = 0, -1
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth > 0 or token.text in '()"“”':
            continue
        is_loose = token.text in ",;:" or token.tag == "POS" or (token.text == "." and token is tokens[-1])
        if token.start == glued and not is_loose:
            words[-1].append(token)
        else:
            words.append([token])
        glued = -1 if is_loose else token.end
    return words


def _end_of_name(words: list[list[Token]], start: int) -> int:
    for at in range(start, len(words)):
        text = "".join(token.text for token in words[at])
        is_name = not DATE.fullmatch(text) and (text != text.lower() or bool(re.fullmatch(r"[a-z]+\d+(?:-\d+)?", text)))
        is_ending = text in NAME_ENDINGS or (re.fullmatch(r"\d+(?:[.-]\w+)*", text) and not DATE.fullmatch(text))
        if not (is_name or (is_ending and at > start)):
            return at
        if SUFFIX.search(text) or text in NAME_ENDINGS or text.endswith("."):
            return at + 1
    return len(words)


def _without_suffix(tree: Tree, tokens: list[Token]) -> Phrase:
    has_suffix = tokens[2:] and SUFFIX.fullmatch(tokens[-2].text + tokens[-1].text)
    name = phrase_of(tree, tokens[:-2] if has_suffix else tokens)
    # The parser takes the "C." that ends a sentence for an initial.
    return replace(name, text=name.text[:-1]) if re.search(r"(?<![\w.])\w\.$", name.text) else name


def _ends_list(word: list[Token], trigger: Trigger) -> bool:
    token = word[0]
    if word[1:] or token.text.lower() in LISTING or token.lemma == trigger.last.lemma:
        return False
    is_clause = is_verb(token) and token.dependency != "amod"
    return is_clause or token.tag in ("IN", "TO", "WDT", "WP", "WRB", "MD", "PRP", ".", ":") or token.lemma == "but"


def subjects_of(tree: Tree, trigger: Trigger) -> list[tuple[Token, str]]:
    """Each with how it was reached. A phrase is about its clause's subject, whichever noun the parser hangs it on."""
    below, detour = trigger.first, ""
    for token in tree.lineage(trigger.first):
        own = [
            it
            for it in tree.children(token, "nsubj", "nsubjpass")
            if it.tag not in ("WDT", "WP") and it.lemma != "that"
        ]
        if own and below not in own and own[0].index < trigger.first.index and not tree.is_infinitive(token):
            return [(_whole(tree, each), detour) for each in tree.with_conjuncts(own[0])]
        if is_nominal(token) and token is not trigger.first and token.index < trigger.first.index:
            is_described = token.tag == "NNP" and (below.dependency == "appos" or _follows_a_comma(tree, token, below))
            if is_described or token.dependency in ("nsubj", "nsubjpass", "ROOT"):
                return [(_whole(tree, token), detour)]
            if token.dependency == "dobj" and token.lemma not in STANDS_FOR_WHOLE:
                return [(token, "object")]
            detour = "far copula" if detour or token.dependency == "pobj" else "copula"
        below = token
    return []


def _whole(tree: Tree, noun: Token) -> Token:
    """What is said of "versions of Emacs" is said of Emacs."""
    owners = (
        owner for word, owner in tree.prepositional_objects(noun) if word in ("of", "for") and owner.text[0].isupper()
    )
    return next(owners, noun) if noun.lemma in STANDS_FOR_WHOLE else noun


def _follows_a_comma(tree: Tree, name: Token, clause: Token) -> bool:
    """As in "Alpine, which is available"."""
    return clause.dependency == "relcl" and tree.tokens[name.index + 1].text == ","
