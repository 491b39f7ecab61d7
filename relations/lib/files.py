"""Opens the files that users give us, unpacking bz2 and gzip, and names what is wrong with those that do not open."""

import bz2
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relations.lib.errors import UserError

MEGABYTE = 1 << 20
LARGEST_TEXT_FILE = 256 * MEGABYTE
# Wikipedia's dumps unpack to 5 times their size, and those with every revision to about 30 times.
HIGHEST_COMPRESSION = 250
ALWAYS_UNPACKED = 16 * MEGABYTE
PACKED_SUFFIXES = (".bz2", ".gz")
OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or an Office document. Unpack it, or save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an Office document. Save it as CSV or text",
    b"%PDF-": "a PDF document. Give its name the ending .pdf",
    b"{\\rtf": "a rich-text document. Save it as plain text",
    b"7z\xbc\xaf": "a 7z archive. Unpack it first",
    b"\xfd7zXZ": "an xz archive. Unpack it first",
}
BINARY = re.compile(r"[\x00-\x08]")
MISREAD_UTF8 = re.compile("[ÂÃ][\xa0-\xbf]|â€")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # its warning would only repeat our message


def suffix_of(path: Path) -> str:
    """In lower case, and without that of any compression: `.xml` for `documents.XML.bz2`."""
    return unpacked_name(path).suffix.lower()


def unpacked_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path


def read_chunks(path: Path) -> Iterator[bytes]:
    """The file's bytes, unpacked, up to a megabyte at a time."""
    with errors_named(path), path.open("rb") as stored:
        stream, size = _unpacked(stored), 0
        for chunk in _chunks(path, stream):
            if not size:
                _refuse_other_formats(path, chunk)
            size += len(chunk)
            if size > ALWAYS_UNPACKED and stream is not stored and size > HIGHEST_COMPRESSION * stored.tell():
                raise UserError(f"{path}: it unpacks to over {HIGHEST_COMPRESSION} times its size, which is the limit.")
            yield chunk
        if not size:
            raise UserError(f"{path}: the file is empty.")


def read_text(path: Path, largest: int = LARGEST_TEXT_FILE) -> str:
    """The whole of a text file in UTF-8, in UTF-16 or UTF-32 with a byte-order mark, or in Windows-1252."""
    from bs4 import UnicodeDammit

    content = bytearray()
    for chunk in read_chunks(path):
        content += chunk
        if len(content) > largest:
            raise UserError(f"{path}: it is larger than the limit of {largest // MEGABYTE} MB. Split it.")
    decoded = UnicodeDammit(bytes(content), user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
    if BINARY.search(text, 0, 4096):
        raise UserError(f"{path}: this is not a text file. If it is meant to be one, save it as UTF-8.")
    is_sound = encoding.startswith("utf") or encoding == "windows-1252" and not MISREAD_UTF8.search(text)
    if decoded.contains_replacement_characters or not is_sound:
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise UserError(f"{path}, line {line}: it mixes encodings, or is cut inside a character. Save it as UTF-8.")
    if not text or text.isspace():
        raise UserError(f"{path}: the file is empty.")
    return text


def _unpacked(stored: io.BufferedReader) -> io.BufferedIOBase:
    # By content, since browsers unpack some downloads and keep the name.
    start = stored.peek(10)
    if re.match(rb"BZh\d(1AY&SY|\x17rE8P)", start):
        return bz2.BZ2File(stored)
    return gzip.GzipFile(fileobj=stored) if start.startswith(b"\x1f\x8b") else stored


def _chunks(path: Path, stream: io.BufferedIOBase) -> Iterator[bytes]:
    line = 1
    try:
        # `read` would drop what it had unpacked before the cut, and the line would be too early.
        while chunk := stream.read1(MEGABYTE):
            line += chunk.count(b"\n")
            yield chunk
    except EOFError:
        raise UserError(f"{path}, line {line}: the compressed file is truncated. Download or copy it again.") from None


def _refuse_other_formats(path: Path, start: bytes) -> None:
    for signature, description in OTHER_FORMATS.items():
        if start.startswith(signature):
            raise UserError(f"{path}: this is {description}.")


@contextmanager
def errors_named(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UserError(f"{path}: there is no such file.") from None
    except (OSError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"the compressed data is damaged ({error})"
        raise UserError(f"{path}: cannot read it: {cause}.") from None


def is_text(name: str) -> bool:
    """False for a name or an argument whose bytes are not UTF-8, which Python gives as lone surrogates."""
    return not any("\ud800" <= character <= "\udfff" for character in name)
