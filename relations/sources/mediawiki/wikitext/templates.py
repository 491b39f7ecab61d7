"""The words that English Wikipedia's templates put inside a sentence."""

import calendar
import re
from collections.abc import Callable

from mwparserfromhell.nodes import Template
from mwparserfromhell.wikicode import Wikicode

from relations.sources.mediawiki.wikitext.formulas import formula_words, raised
from relations.sources.mediawiki.wikitext.marks import HOLE, UNKNOWN
from relations.values.documents import topic_name

Arguments = dict[str, str]


def _each(names: str, wording: str) -> dict[str, str]:
    return dict.fromkeys(names.split(", "), wording)


# `{1}` is the template's first argument.
WORDINGS = {
    **_each("nowrap, nobr, nobreak, no wrap, nowraplinks, small, smaller, big, large, larger, em, strong", "{1}"),
    **_each("mono, tt, kbd, samp, var, mvar, math, dfn, nq, nobold, noitalic, sc, smallcaps, sub, cpp, c-lang", "{1}"),
    **_each("abbr, abbrlink, tooltip, sic, not a typo, proper name, as written, typo, text, visible anchor", "{1}"),
    **_each(
        "vanchor, linktext, nihongo, nihongo foot, nihongo3, flag, url, ipaddr, macaddr, mathrm, bigger, pre2", "{1}"
    ),
    **_each("formatnum, citation needed span, cn span, clarify span, char, angbr, not translated", "{1}"),
    **_each("lang, script, color, wikt-lang", "{2}"),
    **_each("us$, usd, $", "US${1}"),
    **_each("€, eur, euro", "€{1}"),
    **_each("£, gbp", "£{1}"),
    **_each("circa, c.", "c. {1}"),
    **_each("ndash, en dash, endash, nsndns, --", "–"),
    **_each("hyphen, nbh, nbhy, nbhyph, nbhyphen, non breaking hyphen", "-"),
    **_each("mdash, em dash, emdash", "—"),
    **_each("slash, \\, /, solidus", "/"),
    **_each("resx, resolution", "{1}×{2}"),
    **_each("big o, big-o", "O({1})"),
    "tex": "TeX",
    "latex": "LaTeX",
    "times": "×",
    "minus": "−",
    "plus": "+",
    "c++": "C++",
    "cve": "CVE-{1}",
    "tag": "<{1}>",
    "unichar": "U+{1}",
    "currency": "{1} {2}",
    "man": "{2}({1})",
    **_each("snd, snds, spnd, spaced ndash, spaced en dash, dash", " – "),
    **_each("nbsp, nnbsp, sp, space, spaces, thinsp, hairsp, narrow no-break space", " "),
    **_each("'s, ’s", "'s"),
    **_each("', `, -'", "'"),
    **_each("br, clear, -, pb, paragraph break", "\n\n"),
    "harvtxt": "{1}",
    "=": "=",
    "!": "|",
    "c sharp": "C#",
    "f sharp": "F#",
    "oldstyledate": "{1} {2}",
}
# Footnotes, editors' notes and page furniture: the sentence is whole without them.
WORDLESS = re.compile(
    r"(?:cite|citation|sfn|efn|refn|harvnb|harv$|r$|rp$|ref\b|note|#tag|anchor|flagicon|flagdeco|zwsp|shy|wbr|cn$|dn$"
    r"|fact$|fv$|who|whom|when|which|where|why|how|what|by whom|according to|clarif|dubious|vague|verif|quantify|sic\?"
    r"|dead link|update|toc|failed verif|disambiguation|defaultsort|displaytitle|short description|use \w+ \w+|infobox"
    r"|italic |wiktionary|lowercase|excerpt"
    r"|.*(?:needed|inline|source)$)"
)
TRANSLITERATIONS = ("transl", "transliteration", "tlit")
LINKS = ("wikt", "gli", "glossary link", "annotated link", "anl", "anli")
FOREIGN_LINKS = ("ill", "illm", "interlanguage link", "interlanguage link multi")
SIGNS = {"sharp": "#", "#": "#", "flat": "♭"}
DATES = ("start date", "end date", "date", "birth date", "death date", "release date", "start date and age", "dts")
RANGE_WORDS = ("to", "and", "or", "by", "x", "×", "-", "–")


def template_words(template: Template, render: Callable[[Wikicode], str], title: str) -> str:
    written, _, after_colon = str(template.name).strip().removeprefix("Template:").partition(":")
    name = written.replace("_", " ").lower()
    if name == "pagename":
        return title
    if name == "tmath" and template.params:
        return formula_words(str(template.params[0].value))
    if name in WORDINGS or name in COMPOSERS:
        arguments = {str(each.name).strip(): render(each.value).strip() for each in template.params}
        arguments |= {"1": after_colon} if after_colon and "1" not in arguments else {}
        if name in COMPOSERS:
            return COMPOSERS[name](arguments)
        return re.sub(r"\{(\d)\}", lambda slot: arguments.get(slot[1], "" if name == "sic" else HOLE), WORDINGS[name])
    # Notes such as "[citation needed]" are hundreds of templates, but bots give them all a date.
    return "" if WORDLESS.match(name) or template.has("date") else UNKNOWN


def _positional(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdecimal() and value]


def _quantity(arguments: Arguments) -> str:
    """Without the conversion: "72 km", "5 to 7 m"."""
    values = _positional(arguments)
    return " ".join(values[: 4 if values[1:] and values[1] in RANGE_WORDS else 2])


def _date(arguments: Arguments) -> str:
    parts = _positional(arguments)[:3]
    if parts[1:] and re.fullmatch(r"0?[1-9]|1[0-2]", parts[1]):
        parts[1] = calendar.month_name[int(parts[1])]
    return " ".join(reversed(parts))


def _as_of(arguments: Arguments) -> str:
    opening = "Since" if arguments.get("since") else "As of"
    opening = "" if arguments.get("bare") else opening.lower() if arguments.get("lc") else opening
    return arguments.get("alt") or f"{opening} {_date(arguments)}{arguments.get('post', '')}".strip()


def _fraction(arguments: Arguments) -> str:
    parts = _positional(arguments)
    *whole, over, under = parts if parts[1:] else ["1", *(parts or [HOLE])]
    return " ".join([*whole, f"{over}/{under}"])


def _value(arguments: Arguments) -> str:
    power = f"×10^{arguments['e']}" if arguments.get("e") else ""
    per = f"/{arguments['up']}" if arguments.get("up") else ""
    return f"{arguments.get('1', HOLE)}{power} {arguments.get('u') or arguments.get('ul', '')}{per}".strip()


def _last(arguments: Arguments) -> str:
    return [HOLE, *_positional(arguments)][-1]


COMPOSERS: dict[str, Callable[[Arguments], str]] = {
    **dict.fromkeys(("convert", "cvt"), _quantity),
    **dict.fromkeys(("as of", "asof"), _as_of),
    **dict.fromkeys(DATES, _date),
    **dict.fromkeys(TRANSLITERATIONS, _last),
    **dict.fromkeys(LINKS, lambda arguments: topic_name(_last(arguments))),
    **dict.fromkeys(FOREIGN_LINKS, lambda arguments: arguments.get("lt") or arguments.get("1", HOLE)),
    **dict.fromkeys(("frac", "sfrac", "fraction"), _fraction),
    **dict.fromkeys(("keypress", "key press"), lambda arguments: "+".join(_positional(arguments)) or HOLE),
    **dict.fromkeys(("ietf rfc", "rfc"), lambda arguments: ", ".join(f"RFC {it}" for it in _positional(arguments))),
    "code": lambda arguments: arguments.get("code") or arguments.get("1", HOLE),
    "music": lambda arguments: SIGNS.get(arguments.get("1", ""), HOLE),
    "sup": lambda arguments: raised(arguments.get("1", "")),
    "val": _value,
    "javadoc": _last,
    **dict.fromkeys(("chem", "chem2"), lambda arguments: "".join(_positional(arguments))),
}
