"""Reads documents from files and folders."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from relations.lib.errors import UserError
from relations.lib.files import errors_named, read_chunks, suffix_of, unpacked_name
from relations.sources.document_files import ONE_DOCUMENT_SUFFIXES, READERS, TABLE_SUFFIXES
from relations.sources.limits import UnreadableDocument
from relations.sources.manuals.files import MANUAL_SUFFIXES
from relations.sources.mediawiki.dumps import Dumps
from relations.sources.mediawiki.titles import category_name, page_address
from relations.sources.options import Entry, Note, SourceOptions
from relations.sources.wikiextractor import FILE_NAME
from relations.values.documents import Identity, Source, SourceDocument, SourceRedirect, digest, site_of

EXPORT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<mediawiki")
DUMP_PART = re.compile(r"\.xml(?:-p\d+p\d+)?")  # Wikimedia splits a dump into files such as "...xml-p1p41242.bz2"


LEFT_BY_PROGRAMS = ("._", ".#", "~$", "__MACOSX")
FILE_SUFFIXES = (".xml", *READERS, ".bz2", ".gz")


class LocalFiles(AbstractContextManager):
    """All the files of one build. They are listed first, since the parts of a dump must be read as one."""

    def __init__(self, paths: Sequence[Path], options: SourceOptions, report: Note) -> None:
        self.options, self.report = options, report
        self._members = {path: list(files_under(path, report)) for path in paths if path.is_dir()}
        dumps = [path for path in paths if path not in self._members and _is_export(path)]
        dumps += [file for files in self._members.values() for file in files if DUMP_PART.fullmatch(suffix_of(file))]
        self._dumps = Dumps(dumps, options, report)

    def __exit__(self, *_: object) -> None:
        self._dumps.close()

    def read(self, path: Path) -> Iterator[Entry]:
        if path not in self._members:
            yield from self._read_file(path)
        # Beside a project's documents lie its own tables, such as package.json.
        is_project = any(suffix_of(file) in MANUAL_SUFFIXES for file in self._members.get(path, ()))
        for file in self._members.get(path, ()):
            if is_project and _kind_of(file) in TABLE_SUFFIXES and not self._opens_with_a_document(file):
                self.report(f"Skipped {file}: it is no table of pages.")
                continue
            if _kind_of(file) not in ONE_DOCUMENT_SUFFIXES:
                yield from self._read_file(file)
                continue
            try:
                yield from list(self._read_file(file))
            except UserError as error:  # here a file is one document among many, as in a dump
                self.report(f"Skipped {error}")

    def held_back_redirects(self) -> Iterator[SourceRedirect]:
        return self._dumps.held_back_redirects()

    def _opens_with_a_document(self, table: Path) -> bool:
        try:
            next(READERS[_kind_of(table)](table, self.options, lambda note: None), None)
        except UserError:
            return False
        return True

    def _read_file(self, path: Path) -> Iterator[Entry]:
        check_path(path)
        entries = self._dumps.read(path) if _is_export(path) else self._in_categories(path)
        return (self._placed(entry, path) for entry in entries)

    def _in_categories(self, path: Path) -> Iterator[Entry]:
        wanted = set(map(category_name, self.options.categories))
        try:
            for entry in READERS[_kind_of(path)](path, self.options, self.report):
                if not wanted or not isinstance(entry, SourceDocument) or not wanted.isdisjoint(entry.categories):
                    yield entry
        except UnreadableDocument as cause:
            raise UserError(f"{path}: {cause}.") from None

    def _placed(self, entry: Entry, path: Path) -> Entry:
        """With the address that the user gives what has none, and with no path that is only ours."""
        prefix = self.options.url_prefix
        if isinstance(entry, SourceRedirect):
            return entry if entry.site else replace(entry, site=site_of(prefix))
        assert isinstance(entry, SourceDocument)
        entry = replace(entry, path=_shown(path.name if self.options.uploaded else str(path)))
        if self.options.uploaded and entry.identity.source == Source.FILE:
            entry = replace(
                entry, given_identity=Identity.of(Source.UPLOAD, path.name, digest(entry.title + entry.text))
            )
        return entry if entry.url or not entry.has_topic else replace(entry, url=page_address(prefix, entry.title))


def is_read_from(source: Path, file: Path) -> bool:
    """Whether building `source` reads `file`, under whatever name."""
    files = files_under(source, lambda note: None) if source.is_dir() else [source]
    return file.exists() and any(each.exists() and each.samefile(file) for each in files)


def files_under(folder: Path, report: Note) -> Iterator[Path]:
    with errors_named(folder):
        members = sorted(folder.iterdir(), key=lambda member: (member.is_dir(), member.name))
    for member in members:
        if reason := _reason_to_skip(member):
            report(f"Skipped {member}: {reason}.")
        elif member.is_dir():
            yield from files_under(member, report)
        else:
            yield member


def _reason_to_skip(member: Path) -> str:
    # ".NET.wiki" is a document, though it starts like a hidden file.
    is_hidden = member.name.startswith(".") and suffix_of(member) not in ONE_DOCUMENT_SUFFIXES
    if is_hidden or member.name.startswith(LEFT_BY_PROGRAMS):
        return "it is hidden, or some program's working file"
    if member.is_dir():
        return "it is a link to a folder. Name that folder to read it" if member.is_symlink() else ""
    return "" if member.is_file() and _has_known_suffix(member) else "not a kind of file that holds pages"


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


def _shown(path: str) -> str:
    return path.encode(errors="backslashreplace").decode()


def _kind_of(path: Path) -> str:
    """Its suffix, or the one that suits a file that is known by its name."""
    name = unpacked_name(path).name
    return ".txt" if name.lower() == "readme" or FILE_NAME.fullmatch(name) else suffix_of(path)


def _is_export(path: Path) -> bool:
    return suffix_of(path) != ".pdf" and bool(
        EXPORT.match(next(read_chunks(path))) or DUMP_PART.fullmatch(suffix_of(path))
    )


def _has_known_suffix(path: Path) -> bool:
    return _kind_of(path) in READERS or bool(DUMP_PART.fullmatch(suffix_of(path)))
