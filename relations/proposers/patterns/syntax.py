"""The pattern notation: words joined by links, such as `X be used for Y`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from relations.language.inflection import plain_form
from relations.language.lexicon import ARTICLES
from relations.lib.errors import UserError

SLOTS = ("X", "Y")
ANY_WORD = "*"
LINKS = frozenset(
    """, 's that to about across against among as at between by during for from in including inside into like of on onto
    over through towards under upon via with within without such_as""".split()  # noqa: SIM905
)
MOST_CHARACTERS = 300
MOST_WORDS = 7


@dataclass(frozen=True, slots=True)
class Step:
    link: str  # "" joins a subject to its verb, and a verb to its object
    words: frozenset[str]  # alternatives, or one slot, or ANY_WORD
    compounds: frozenset[str] = frozenset()  # hyphenated alternatives, whose pieces the parser sees as words

    @property
    def pieces(self) -> frozenset[str]:
        return self.words.union(piece for compound in self.compounds for piece in compound.split("-"))


@dataclass(frozen=True, slots=True)
class Pattern:
    relation: str
    text: str
    steps: tuple[Step, ...]
    main_words: frozenset[str]  # the first word other than an auxiliary "be"; failing that, the link


def parse_pattern(relation: str, text: str, any_ending: bool = True) -> Pattern:
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"A pattern may have at most {MOST_CHARACTERS} characters.")
    parts = text.replace("’", "'").replace(",", " , ").replace("'s", " 's").split()
    steps = _steps([part if part in SLOTS else part.lower() for part in parts])
    steps = list(map(_with_any_ending, steps)) if any_ending else steps
    if sorted(word for step in steps for word in step.words if word in SLOTS) != list(SLOTS):
        raise UserError("A pattern needs one X, for the subject, and one Y, for the object: X be used for Y.")
    if len(steps) > MOST_WORDS:
        raise UserError(f"A pattern may have at most {MOST_WORDS} words, not counting articles and prepositions.")
    return Pattern(relation, " ".join(parts), tuple(steps), _main_words(steps))


def _with_any_ending(step: Step) -> Step:
    compounds = ("-".join(map(plain_form, compound.split("-"))) for compound in step.compounds)
    return Step(step.link, frozenset(map(plain_form, step.words)), frozenset(compounds))


def _main_words(steps: list[Step]) -> frozenset[str]:
    words = [step.pieces for step in steps if step.words.isdisjoint((*SLOTS, ANY_WORD))]
    links = frozenset(step.link for step in steps if step.link)
    return next((each for each in words if each != {"be"}), words[0] if words else links)


def _steps(parts: list[str]) -> list[Step]:
    steps: list[Step] = []
    link = ""
    for part in " ".join(parts).replace("such as", "such_as").split():
        if part in LINKS:
            if not steps or link not in ("", ","):
                raise UserError(f"{part!r} must stand between two words.")
            link = part.replace("_", " ")
        elif part not in ARTICLES:
            words = _alternatives(part)
            compounds = frozenset(word for word in words if "-" in word)
            steps.append(Step(link, words - compounds, compounds))
            link = ""
    if link:
        raise UserError(f"{link!r} must stand between two words.")
    return steps


def _alternatives(part: str) -> frozenset[str]:
    words = frozenset("be" if word in ("is", "are", "was", "were") else word for word in part.split("|"))
    if part != ANY_WORD and not all(piece.isalpha() for word in words for piece in word.split("-")):
        raise UserError(f"{part!r} is not a word, a choice of words such as make|build, or *.")
    if not words.isdisjoint(LINKS):
        raise UserError(f"{part!r}: give each preposition a pattern of its own.")
    return words


@cache
def builtin_patterns() -> tuple[Pattern, ...]:
    patterns, relation = [], ""
    for line in (Path(__file__).parent / "builtin.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            relation = line.strip("[]")
        elif line and not line.startswith("#"):
            patterns.append(parse_pattern(relation, line, any_ending=False))  # a participle here means just that
    return tuple(patterns)
