"""How a claim and its sentence read, on every page."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from relations.vocabulary import reads_as

register = template.Library()
register.filter(reads_as)
SIDES = ("subject", "object")
Span = tuple[int | None, int | None, str]  # and its role


@register.filter
def marked(evidence: Any) -> SafeString:
    """The evidence's sentence with both terms marked."""
    return all_marked([evidence])


@register.filter
def all_marked(rows: Sequence[Any]) -> SafeString:
    """The sentence that these share, with all their terms marked."""
    spans = [(getattr(row, f"{side}_start"), getattr(row, f"{side}_end"), side) for row in rows for side in SIDES]
    return mark_safe(
        "".join(
            format_html('<mark class="{}">{}</mark>', role, text) if role else conditional_escape(text)
            for text, role in marked_pieces(rows[0].sentence, spans)
        )
    )


def marked_pieces(sentence: str, terms: Iterable[Span]) -> list[tuple[str, str]]:
    """The sentence in pieces, each with its role. Where one term lies inside another, the shorter shows."""
    spans = [(start, end, role) for start, end, role in terms if start is not None and end is not None]
    spans.sort(key=lambda span: span[1] - span[0])
    cuts = sorted({0, len(sentence), *(cut for span in spans for cut in span[:2])})
    return [
        (sentence[left:right], next((role for start, end, role in spans if start <= left < end), ""))
        for left, right in pairwise(cuts)
    ]


@register.filter
def web_address(url: str | None) -> str:
    """The address if it is safe to link to. A page file could hold a `javascript:` one."""
    return url if url and url.lower().startswith(("http://", "https://")) else ""
