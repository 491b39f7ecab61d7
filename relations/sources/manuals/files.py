"""Reads one Markdown, reStructuredText, HTML or PDF file."""

import io
import logging
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from relations.lib.files import MEGABYTE, errors_named, read_text, suffix_of, unpacked_name
from relations.sources.cleaning import unwrapped
from relations.sources.limits import LARGEST_DOCUMENT, LONGEST_TITLE, UnreadableDocument, within_limits
from relations.sources.manuals.markups import markdown_html, rst_html
from relations.sources.manuals.naming import FRONT_PAGES, description, project_name, subject_name
from relations.values.documents import Identity, Section, Source, SourceDocument

AS_HTML: dict[str, Callable[[str], str]] = {
    ".md": markdown_html,
    ".markdown": markdown_html,
    ".rst": rst_html,
    ".html": str,
    ".htm": str,
}
MANUAL_SUFFIXES = (*AS_HTML, ".pdf")
LARGEST_PDF, MOST_PDF_PAGES = 100 * MEGABYTE, 3000
BROKEN_WORD = re.compile(r"(?<=[a-z]{2})-\n(?=[a-z]{2})")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it mends


def read_manual(path: Path, file_title: str, folder: str) -> SourceDocument:
    titles, sections = _pdf(path) if suffix_of(path) == ".pdf" else _marked_up(path)
    if not sections:
        raise UnreadableDocument("it holds no prose")
    text = "\n".join(section.text for section in sections)
    if unpacked_name(path).stem.lower() in FRONT_PAGES:
        topic = project_name(titles, folder, text)
    else:
        topic = subject_name([*titles, file_title], text)
    document = SourceDocument(
        (topic or next(iter(titles), file_title))[:LONGEST_TITLE],
        description(topic, sections),
        given_identity=Identity.of(Source.FILE, path.resolve()),
        sections=tuple(sections),
        is_manual=True,
        has_topic=bool(topic),
    )
    return within_limits(document)


def _marked_up(path: Path) -> tuple[list[str], list[Section]]:
    from relations.sources.manuals.prose import prose_of

    try:
        return prose_of(AS_HTML.get(suffix_of(path), markdown_html)(read_text(path, LARGEST_DOCUMENT)))
    except RecursionError:
        raise UnreadableDocument("it is nested too deeply") from None


def _pdf(path: Path) -> tuple[list[str], list[Section]]:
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
    texts = (unwrapped(BROKEN_WORD.sub("", unicodedata.normalize("NFKC", text))) for text in pages)
    sections = [Section(f"Page {number}", text) for number, text in enumerate(texts, 1) if text]
    if not sections:
        raise UnreadableDocument("it has no text layer. Run it through text recognition first")
    first_line = sections[0].text.partition("\n")[0]
    return [each for each in (" ".join(unwrapped(title).split()), first_line) if 0 < len(each) <= 120], sections
