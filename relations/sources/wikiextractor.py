"""WikiExtractor's output: `<doc>` elements, or JSON Lines with a `revid`. Its text is escaped as HTML."""

import html
import re
from collections.abc import Iterator

from relations.sources.cleaning import clean_text
from relations.sources.limits import within_limits
from relations.sources.options import is_web_address
from relations.sources.plain import in_sections
from relations.values.documents import SourceDocument

FILE_NAME = re.compile(r"wiki_\d+")
OPENING = re.compile(r'^<doc id="\d*" (?:revid="\d*" )?url="([^"\n]*)" title="([^\n]*)">$', re.MULTILINE)
TAG = re.compile(r"</?[a-z][a-z0-9]{0,15}(?: [^<>\n]{0,200})?/?>")
EMPTIED_BRACKETS = re.compile(r" \([ ,;]*\)|(?<=\()[ ,;]+|[ ,;]+(?=\))")
# A heading is a short line with a full stop added, and with no verb that a sentence would have.
HEADING = re.compile(r"(?<=\n)(?![^\n]*\b(?:is|are|was|were|has|It|They)\b)((?:[^\s.]+ ){0,4}[^\s.]+)\.$", re.MULTILINE)


def is_extracted(text: str) -> bool:
    return bool(OPENING.match(clean_text(text[:2000])))


def extracted_documents(text: str) -> Iterator[SourceDocument]:
    parts = OPENING.split(clean_text(text))
    for url, title, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        # The body opens with the title once more.
        prose = body.rstrip().removesuffix("</doc>").strip().partition("\n")[2]
        if (document := extracted_document(title, prose, url)).text:
            yield within_limits(document)


def extracted_document(title: str, text: str, url: str) -> SourceDocument:
    prose = clean_text(EMPTIED_BRACKETS.sub("", TAG.sub("", html.unescape(text))))
    address = url if is_web_address(url) else ""
    return in_sections(SourceDocument(clean_text(html.unescape(title)), HEADING.sub(r"== \1 ==", prose), address))
