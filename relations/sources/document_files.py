"""Reads the documents of one text file, wikitext file or table."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from relations.lib.errors import UserError
from relations.lib.files import is_text, read_text, unpacked_name
from relations.lib.tables import JSON_SUFFIXES, read_rows
from relations.sources.cleaning import clean_text, unwrapped
from relations.sources.limits import LARGEST_DOCUMENT, UnreadableDocument, within_limits
from relations.sources.manuals.files import MANUAL_SUFFIXES, read_manual
from relations.sources.mediawiki.titles import category_name
from relations.sources.mediawiki.wikitext import read_article, redirect_target, redirect_to
from relations.sources.mediawiki.wikitext.marks import UNWANTED
from relations.sources.options import Entry, Note, SourceOptions, is_web_address
from relations.sources.plain import in_sections
from relations.sources.wikiextractor import extracted_document, extracted_documents, is_extracted
from relations.values.documents import Identity, Source, SourceDocument

FileReader = Callable[[Path, SourceOptions, Note], Iterator[Entry]]
WIKITEXT_SUFFIXES = (".wiki", ".wikitext", ".mediawiki")
ONE_DOCUMENT_SUFFIXES = (*WIKITEXT_SUFFIXES, ".txt", *MANUAL_SUFFIXES)
TABLE_SUFFIXES = (*JSON_SUFFIXES, ".csv", ".tsv")
TABLE_START = re.compile(
    r"""\A\s*\{\s*"|^(?=(?:.*[,;\t])?"?title"?[,;\t\r\n])(?:.*[,;\t])?"?text"?(?:[,;\t\r]|$)""",
    re.IGNORECASE | re.MULTILINE,
)
WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)


def _title_from_name(path: Path, text: str) -> str:
    """A hyphen in a file's name stands for a space, unless the text has it too: "Wi-Fi"."""
    if not is_text(path.name):
        raise UnreadableDocument("its name, which would be its title, is not UTF-8. Rename it")
    name = unicodedata.normalize("NFC", UNWANTED.sub("", unpacked_name(path).stem))
    name = " ".join(name.replace("_", " ").split())
    if not name:
        raise UnreadableDocument("its name gives no title")
    if " " in name:
        return name
    spelt = re.search("[- ]".join(map(re.escape, name.split("-"))), text[:20_000], re.IGNORECASE)
    hyphens = {at for at, letter in enumerate(spelt[0] if spelt else "") if letter == "-"}
    return re.sub(r"(?<=\w)-(?=[\w(])", lambda found: "-" if found.start() in hyphens else " ", name)


def _document_text(path: Path) -> str:
    text = read_text(path, LARGEST_DOCUMENT)
    if WEB_PAGE.match(text):
        raise UnreadableDocument("this is a web page. Give its name the ending .html")
    return text


def _read_wikitext(path: Path, options: SourceOptions, report: Note) -> Iterator[Entry]:
    wikitext = _document_text(path)
    title = _title_from_name(path, wikitext)
    if target := redirect_target(wikitext):
        if redirect := redirect_to(title, target):
            yield redirect
        else:
            report(f"Skipped {path}: it redirects to a section, which is not the same thing.")
    elif article := read_article(title, wikitext, options.whole):
        yield replace(article, given_identity=Identity.of(Source.FILE, path.resolve()))
    else:
        report(f"Skipped {path}: it is a disambiguation page.")


def _read_plain_text(path: Path, options: SourceOptions, report: Note) -> Iterator[Entry]:
    text = _document_text(path)
    # Excel saves its tab-separated tables as .txt files.
    if TABLE_START.search(text, 0, 2000):
        yield from _read_table(path, options, report)
    elif is_extracted(text):
        yield from extracted_documents(text)
    elif unpacked_name(path).stem.lower() == "readme":
        yield from _read_manual(path, options, report)
    else:
        text = unwrapped(text)
        document = in_sections(SourceDocument(_title_from_name(path, text), text))
        yield within_limits(replace(document, given_identity=Identity.of(Source.FILE, path.resolve())))


def _read_manual(path: Path, options: SourceOptions, report: Note) -> Iterator[Entry]:
    yield read_manual(path, _title_from_name(path, ""), "" if options.uploaded else path.resolve().parent.name)


def _read_table(path: Path, options: SourceOptions, report: Note) -> Iterator[Entry]:
    for line, row in read_rows(path, ("title", "text"), ("url", "categories", "revid"), may_be_empty=("text",)):
        try:
            document = document_from_row(row)
        except UnreadableDocument as cause:
            raise UserError(f"{path}, line {line}: {cause}.") from None
        if document.text:
            yield document
        elif not row["revid"]:  # WikiExtractor leaves an empty row for each redirect
            report(f"{path}, line {line}: skipped {document.title!r}: it has no text.")


def document_from_row(row: dict[str, str]) -> SourceDocument:
    # The address becomes a link in the web UI, where "javascript:" would run.
    if row["url"] and not is_web_address(row["url"]):
        raise UnreadableDocument(f"`url` must start with http:// or https://, unlike {row['url'][:80]!r}")
    title = unicodedata.normalize("NFC", UNWANTED.sub("", re.sub(r"\s", " ", row["title"]))).strip()
    if not title:
        raise UnreadableDocument("`title` is empty")
    if row["revid"]:
        return within_limits(extracted_document(title, row["text"], row["url"]))
    document = SourceDocument(title, clean_text(row["text"]), row["url"], _categories(row["categories"]))
    return within_limits(in_sections(document))


def _categories(cell: str) -> tuple[str, ...]:
    """Between `|` or `;`, since names hold commas; or a list in brackets, as pandas writes one."""
    listed = re.findall(r"""(["'])(.*?)\1\s*[,\]]""", cell[:20_000]) if cell.startswith("[") else None
    names = re.split(r"[|;\n]", cell) if listed is None else [name for _, name in listed]
    return tuple(dict.fromkeys(filter(None, map(category_name, names))))


READERS: dict[str, FileReader] = {
    **dict.fromkeys(WIKITEXT_SUFFIXES, _read_wikitext),
    ".txt": _read_plain_text,
    **dict.fromkeys(MANUAL_SUFFIXES, _read_manual),
    **dict.fromkeys(TABLE_SUFFIXES, _read_table),
}
