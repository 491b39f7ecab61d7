"""Reads pages from files and folders."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from relations.lib.errors import UserError
from relations.lib.files import errors_named, read_chunks, read_text, suffix_of, unpacked_name
from relations.lib.tables import JSON_SUFFIXES, read_rows
from relations.sources.limits import LARGEST_PAGE, UnreadablePage, within_limits
from relations.sources.mediawiki.dumps import read_dump
from relations.sources.mediawiki.titles import category_name, page_address
from relations.sources.mediawiki.wikitext import read_article, redirect_target, redirect_to
from relations.sources.mediawiki.wikitext.marks import UNWANTED
from relations.sources.options import WIKIPEDIA_PAGES, Entry, Report, SourceOptions, is_web_address
from relations.values.pages import SourcePage, SourceRedirect

Reader = Callable[[Path, Report], Iterator[Entry]]

WIKITEXT_SUFFIXES = (".wiki", ".wikitext", ".mediawiki")
ONE_PAGE_SUFFIXES = (*WIKITEXT_SUFFIXES, ".txt")
EXPORT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<mediawiki")
DUMP_PART = re.compile(r"\.xml(?:-p\d+p\d+)?")  # Wikimedia splits a dump into files such as "...xml-p1p41242.bz2"
WIKI_MARKUP = re.compile(r"'''[^'\n]+'''|\[\[[^\W\d][^\[\]\n]*\]\]")
TABLE_START = re.compile(
    r"""\A\s*\{\s*"|^(?=(?:.*[,;\t])?"?title"?[,;\t\r\n])(?:.*[,;\t])?"?text"?(?:[,;\t\r]|$)""",
    re.IGNORECASE | re.MULTILINE,
)
WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
NOT_A_PAGE = re.compile(r"\.[_#]|~\$|(?:readme|licen[cs]e)(?:\.|$)", re.IGNORECASE)
WRAPPED_LINE = re.compile(r"(?<=[^\n]{45}[^\n.!?:])\n(?=[^\n*•-])|(?<=[\w,])\n(?=[a-z])")


def read_path(path: Path, options: SourceOptions, report: Report) -> Iterator[Entry]:
    if not path.is_dir():
        yield from _read_file(path, options, report)
        return
    for file in _files_under(path):
        if not _has_known_suffix(file):
            report(f"Skipped {file}: not a kind of file that holds pages.")
        elif suffix_of(file) in ONE_PAGE_SUFFIXES:
            try:
                yield from list(_read_file(file, options, report))
            except UserError as error:  # here a file is one page among many, as in a dump
                report(f"Skipped {error}")
        else:
            yield from _read_file(file, options, report)


def check_path(path: Path) -> None:
    """What can be known without reading far."""
    with errors_named(path):
        if path.is_dir():
            return
        if not path.suffix and not path.exists():
            raise UserError(f"{path}: there is no such file or folder. For a wiki's page, write wikipedia:{path}")
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: a pipe or a device cannot be read twice. Save its content to a file.")
    if not _is_export(path) and not _has_known_suffix(path):
        raise UserError(f"{path}: this kind of file holds no pages that can be read. Use {', '.join(FILE_SUFFIXES)}.")


def _is_export(path: Path) -> bool:
    return bool(EXPORT.match(next(read_chunks(path))) or DUMP_PART.fullmatch(suffix_of(path)))


def _has_known_suffix(path: Path) -> bool:
    return suffix_of(path) in READERS or bool(DUMP_PART.fullmatch(suffix_of(path)))


def _files_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UserError(f"{error.filename}: cannot read it: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        yield from filter(_may_hold_pages, (Path(parent, name) for name in sorted(names)))


def _may_hold_pages(file: Path) -> bool:
    # ".NET.wiki" is a page, though it starts like a hidden file.
    is_hidden = file.name.startswith(".") and suffix_of(file) not in ONE_PAGE_SUFFIXES
    return not is_hidden and not NOT_A_PAGE.match(file.name) and file.is_file()


def _read_file(path: Path, options: SourceOptions, report: Report) -> Iterator[Entry]:
    check_path(path)
    if _is_export(path):
        yield from read_dump(path, options, report)
        return
    # A text file is anyone's prose; the other kinds are taken to be copies of wiki pages.
    prefix = "" if suffix_of(path) == ".txt" and options.url_prefix == WIKIPEDIA_PAGES else options.url_prefix
    wanted = set(map(category_name, options.categories))
    try:
        for entry in READERS[suffix_of(path)](path, report):
            if isinstance(entry, SourceRedirect):
                yield entry
            elif not wanted or not wanted.isdisjoint(entry.categories):
                yield replace(entry, url=entry.url or page_address(prefix, entry.title))
    except UnreadablePage as cause:
        raise UserError(f"{path}: {cause}.") from None


def _title_from_name(path: Path, text: str) -> str:
    """A hyphen in a file's name stands for a space, unless the text has it too: "Wi-Fi"."""
    name = unicodedata.normalize("NFC", UNWANTED.sub("", unpacked_name(path).stem))
    name = " ".join(name.replace("_", " ").split())
    if not name:
        raise UnreadablePage("its name gives no title")
    if " " in name:
        return name
    spelt = re.search("[- ]".join(map(re.escape, name.split("-"))), text[:20_000], re.IGNORECASE)
    hyphens = {at for at, letter in enumerate(spelt[0] if spelt else "") if letter == "-"}
    return re.sub(r"(?<=\w)-(?=[\w(])", lambda found: "-" if found.start() in hyphens else " ", name)


def _page_text(path: Path) -> str:
    text = read_text(path, LARGEST_PAGE)
    if WEB_PAGE.match(text):
        raise UnreadablePage("this is a web page. Give its address instead, or save it as plain text")
    return text


def _read_wikitext(path: Path, report: Report) -> Iterator[Entry]:
    wikitext = _page_text(path)
    title = _title_from_name(path, wikitext)
    if target := redirect_target(wikitext):
        yield from filter(None, [redirect_to(title, target)])
    elif article := read_article(title, wikitext):
        yield article


def _read_plain_text(path: Path, report: Report) -> Iterator[Entry]:
    text = _page_text(path)
    # People paste wikitext into a .txt file, and Excel saves its tab-separated tables as one.
    if TABLE_START.search(text, 0, 2000):
        yield from _read_table(path, report)
    elif WIKI_MARKUP.search(text):
        yield from _read_wikitext(path, report)
    else:
        text = WRAPPED_LINE.sub(" ", clean_text(text, keep_blank_lines=True))
        yield within_limits(SourcePage(_title_from_name(path, text), clean_text(text)))


def clean_text(text: str, keep_blank_lines: bool = False) -> str:
    """With single spaces, composed accents and no invisible characters."""
    lines = (" ".join(UNWANTED.sub("", line).split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return "\n".join(line for line in lines if line or keep_blank_lines)


def _read_table(path: Path, report: Report) -> Iterator[Entry]:
    for line, row in read_rows(path, ("title", "text"), ("url", "categories"), may_be_empty=("text",)):
        try:
            page = within_limits(_page_from_row(row))
        except UnreadablePage as cause:
            raise UserError(f"{path}, line {line}: {cause}.") from None
        if page.text:
            yield page
        else:
            report(f"{path}, line {line}: skipped {page.title!r}: it has no text.")


def _page_from_row(row: dict[str, str]) -> SourcePage:
    # The address becomes a link in the web UI, where "javascript:" would run.
    if row["url"] and not is_web_address(row["url"]):
        raise UnreadablePage(f"`url` must start with http:// or https://, unlike {row['url'][:80]!r}")
    title = unicodedata.normalize("NFC", UNWANTED.sub("", re.sub(r"\s", " ", row["title"]))).strip()
    if not title:
        raise UnreadablePage("`title` is empty")
    return SourcePage(title, clean_text(row["text"]), row["url"], _categories(row["categories"]))


def _categories(cell: str) -> tuple[str, ...]:
    """Between `|` or `;`, since names hold commas; or a list in brackets, as pandas writes one."""
    listed = re.findall(r"""(["'])(.*?)\1\s*[,\]]""", cell[:20_000]) if cell.startswith("[") else None
    names = re.split(r"[|;\n]", cell) if listed is None else [name for _, name in listed]
    return tuple(dict.fromkeys(filter(None, map(category_name, names))))


READERS: dict[str, Reader] = {
    **dict.fromkeys(WIKITEXT_SUFFIXES, _read_wikitext),
    ".txt": _read_plain_text,
    **dict.fromkeys((*JSON_SUFFIXES, ".csv", ".tsv"), _read_table),
}
FILE_SUFFIXES = (".xml", *READERS, ".bz2", ".gz")
