"""What editors have filled in: the fields of an article's infobox, and its short description."""

import re
from collections.abc import Iterator

import mwparserfromhell

from relations.sources.mediawiki.wikitext.marks import HOLE, UNKNOWN
from relations.sources.mediawiki.wikitext.markup import render, without_opaque_tags
from relations.sources.mediawiki.wikitext.prose import unmarked
from relations.values.curated import DESCRIPTION, field_name
from relations.values.documents import Field, Link

INFOBOX = re.compile(r"\{\{\s*infobox[ _]+([^|{}\n]{1,60})", re.IGNORECASE)
SHORT_DESCRIPTION = re.compile(r"\{\{\s*short description\s*\|\s*(?:1\s*=)?([^|{}\n]{3,200})[|}]", re.IGNORECASE)
BRACKET = re.compile(r"\{\{|\}\}|\[\[|\]\]|\|")
LIST = re.compile(r"(?:plain|flat|h|unbulleted|bulleted|collapsible|comma separated) ?(?:list|entries)|ubl|ubil|cslist")
SEPARATOR = re.compile(r"</?(?:br|li|ul|p)\b[^<>]*>|\n", re.IGNORECASE)
LONGEST_VALUE, MOST_VALUES, MOST_FIELDS = 3000, 12, 200


def short_description(wikitext: str) -> tuple[Field, ...]:
    words = found[1].strip() if (found := SHORT_DESCRIPTION.search(wikitext)) else "none"
    return () if words.lower() == "none" else (Field("", DESCRIPTION, *_line(words)),)


def split_infobox(lead: str) -> tuple[tuple[Field, ...], str]:
    """Its fields, and the lead without them. A second box may be about something else.

    Fields that no rule reads are kept too, for a relation that is added later.
    """
    if not (found := INFOBOX.search(lead)):
        return (), lead
    parts, end = _parameters(lead, found.start())
    box = field_name(found[1])
    fields = [each for part in parts[1 : MOST_FIELDS + 1] for each in _fields(box, part)]
    return tuple(dict.fromkeys(fields)), lead[: found.start()] + lead[end:]


def _parameters(lead: str, opening: int) -> tuple[list[str], int]:
    """The pieces between its own bars, and where it ends. One that is never closed has none."""
    parts, start, depth = [], opening, 0
    for found in BRACKET.finditer(lead, opening):
        depth += {"{": 1, "[": 1, "|": 0}.get(found[0][0], -1)
        if not depth or (depth == 1 and found[0] == "|"):
            parts.append(lead[start : found.start()])
            start = found.end()
        if not depth:
            return parts, start
    return [], opening


def _fields(box: str, parameter: str) -> Iterator[Field]:
    name, _, value = parameter.partition("=")
    if 0 < len(value := without_opaque_tags(value).strip()) <= LONGEST_VALUE:
        lines = (_line(each) for each in SEPARATOR.split(_unlisted(value))[: 4 * MOST_VALUES] if HOLE not in each)
        whole = [(text, links) for text, links in lines if text and not {HOLE, UNKNOWN} & set(text)]
        yield from (Field(box, field_name(name), *line) for line in whole[:MOST_VALUES])


def _unlisted(value: str) -> str:
    """With a line for each member of a list template."""
    code = mwparserfromhell.parse(value, skip_style_tags=True) if "{{" in value else None
    for template in code.filter_templates(recursive=False) if code else ():
        if LIST.fullmatch(str(template.name).strip().lower()):
            members = (str(each.value) for each in template.params if str(each.name).strip().isdecimal())
            value = value.replace(str(template), "\n".join(["", *members, ""]))
    return value


def _line(wikitext: str) -> tuple[str, tuple[Link, ...]]:
    if not (wikitext := wikitext.strip().lstrip("*#:; ")):
        return "", ()
    marked, targets = render(wikitext, "")
    return unmarked(" ".join(marked.split()), targets)[:2]
