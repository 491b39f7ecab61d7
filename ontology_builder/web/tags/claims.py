"""How a claim and its sentence read, on every page."""

from itertools import pairwise
from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from relations.values.vocabulary import reads_as

register = template.Library()
register.filter(reads_as)
Span = tuple[int | None, int | None]


@register.filter
def marked(evidence: Any) -> SafeString:
    """The evidence's sentence with both terms marked."""
    spans = (evidence.subject_start, evidence.subject_end), (evidence.object_start, evidence.object_end)
    pieces = marked_pieces(evidence.sentence, *spans)
    return mark_safe(
        "".join(
            format_html('<mark class="{}">{}</mark>', role, text) if role else conditional_escape(text)
            for text, role in pieces
        )
    )


def marked_pieces(sentence: str, subject: Span, object: Span) -> list[tuple[str, str]]:
    """The sentence in pieces, each with its role. Where one term lies inside the other, the shorter shows."""
    spans = [
        (start, end, role)
        for (start, end), role in ((subject, "subject"), (object, "object"))
        if start is not None and end is not None
    ]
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
