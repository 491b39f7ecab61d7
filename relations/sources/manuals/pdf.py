"""The text layer of a PDF, page by page."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from relations.lib.files import MEGABYTE, errors_named
from relations.sources.cleaning import clean_text, unwrapped
from relations.sources.limits import UnreadableDocument
from relations.values.documents import Section

LARGEST_PDF, MOST_PDF_PAGES = 100 * MEGABYTE, 3000
LONGEST_HEADING = 120
NO_TITLE = re.compile(
    r"^(?:about:|https?:|untitled)|\.\w{3,4}$|\.$", re.IGNORECASE
)  # what programs fill in, or a sentence
DIGITS = re.compile(r"\d+")
CONTINUATION = re.compile(r"[a-z][^.!?]{0,500}[.!?]")
BROKEN_WORD = re.compile(r"(?<=[a-z]{2})-\n(?=[a-z]{2})")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it mends


def read_pdf(path: Path) -> tuple[list[str], list[Section]]:
    from pypdf import PdfReader

    with errors_named(path):
        if path.stat().st_size > LARGEST_PDF:
            raise UnreadableDocument(f"it is over the limit of {LARGEST_PDF // MEGABYTE} MB")
        content = path.read_bytes()
    try:
        reader = PdfReader(io.BytesIO(content))
        pages = [page.extract_text() for page in reader.pages] if len(reader.pages) <= MOST_PDF_PAGES else None
        title = str(reader.metadata.title or "") if reader.metadata else ""
    except Exception as error:  # a damaged file can raise almost anything
        raise UnreadableDocument(f"it is damaged, locked or no PDF ({error})") from None
    if pages is None:
        raise UnreadableDocument(f"it is over the limit of {MOST_PDF_PAGES:,} pages")
    texts = _in_whole_sentences(_without_furniture(pages))
    sections = [Section(f"Page {number}", text) for number, text in enumerate(texts, 1) if text]
    if not sections:
        raise UnreadableDocument("it has no text layer. Run it through text recognition first")
    first_line = sections[0].text.partition("\n")[0]
    titles = (" ".join(unwrapped(title).split()), first_line)
    return [each for each in titles if 0 < len(each) <= LONGEST_HEADING and not NO_TITLE.search(each)], sections


def _without_furniture(pages: list[str]) -> Iterator[str]:
    """A running header or footer is a line at the edge of most pages, the same but for its numbers."""
    lines = [clean_text(unicodedata.normalize("NFKC", text)).split("\n") for text in pages]
    edges = Counter(shape for page in lines for shape in {DIGITS.sub("", line) for line in (*page[:2], *page[-2:])})
    running = {shape for shape, count in edges.items() if count > max(len(pages) / 2, 1)} | {""}
    return ("\n".join(line for line in page if DIGITS.sub("", line) not in running) for page in lines)


def _in_whole_sentences(pages: Iterator[str]) -> Iterator[str]:
    """A sentence that runs over a page's end goes with the page where it began."""
    held = next(pages, "")
    for page in pages:
        if held and (rest := CONTINUATION.match(page)):
            held, page = f"{held}\n{rest[0]}", page[rest.end() :]
        yield unwrapped(BROKEN_WORD.sub("", held))
        held = page
    yield unwrapped(BROKEN_WORD.sub("", held))
