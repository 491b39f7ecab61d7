"""Reads one Markdown, reStructuredText, HTML or PDF file."""

from collections.abc import Callable
from pathlib import Path

from relations.lib.files import read_text, suffix_of, unpacked_name
from relations.sources.limits import LARGEST_DOCUMENT, LONGEST_TITLE, UnreadableDocument, within_limits
from relations.sources.manuals.markups import markdown_html, rst_html
from relations.sources.manuals.naming import FRONT_PAGES, description, project_name, subject_name
from relations.sources.manuals.pdf import read_pdf
from relations.values.documents import Identity, Section, Source, SourceDocument

AS_HTML: dict[str, Callable[[str], str]] = {
    ".md": markdown_html,
    ".markdown": markdown_html,
    ".rst": rst_html,
    ".html": str,
    ".htm": str,
}
MANUAL_SUFFIXES = (*AS_HTML, ".pdf")


def read_manual(path: Path, file_title: str, folder: str) -> SourceDocument:
    titles, sections = read_pdf(path) if suffix_of(path) == ".pdf" else _marked_up(path)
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
