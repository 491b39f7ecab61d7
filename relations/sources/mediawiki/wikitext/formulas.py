"""Short formulas and raised text, as plain words."""

import re

from relations.sources.mediawiki.wikitext.marks import HOLE

LETTERS = "alpha beta gamma delta epsilon theta kappa lambda mu pi rho sigma tau phi chi omega Omega Theta Sigma Delta"
COMMANDS = {
    **{name: name for name in (*LETTERS.split(), "log", "lg", "ln", "exp", "min", "max", "sin", "cos")},
    **dict.fromkeys(("left", "right", "displaystyle", "scriptstyle", "textstyle", "mathcal", "mathrm", "text"), ""),
    **dict.fromkeys((",", ";", " ", "!"), " "),
    **{"times": "×", "cdot": "·", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "infty": "∞"},
}
COMMAND = re.compile(r"\\([A-Za-z]+|.)")
PLAIN = re.compile(r"[\w (),.+/^×·≤≥∞=-]{1,40}")
NO_POWER = re.compile(r"TM|[®™†‡*]|\[.*\]|")


def formula_words(tex: str) -> str:
    words = COMMAND.sub(lambda found: COMMANDS.get(found[1], HOLE), tex)
    words = re.sub(r"([_^])\{([^{}]{2,})\}", lambda found: found[1] + _grouped(found[2]), words)
    words = " ".join(re.sub(r"[{}]", "", words).split())
    return words if PLAIN.fullmatch(words) else HOLE


def raised(text: str) -> str:
    """A power keeps a sign, or 2^32 would read as 232. A footnote's mark goes."""
    if NO_POWER.fullmatch(text):
        return ""
    return text if text in ("st", "nd", "rd", "th", "+", "++", "#") else f"^{_grouped(text)}"


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[-−]?[\w']+", text) else f"({text})"
