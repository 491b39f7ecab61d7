"""Reads rows from CSV and JSON Lines files, as people and spreadsheets save them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from relations.lib.errors import UserError
from relations.lib.files import MEGABYTE, read_text, suffix_of

Row = dict[str, str]
Record = tuple[int, Iterable[tuple[str, object]]]

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # lines
LONGEST_ROW = 4 * MEGABYTE
LIST_JOINER = "|"
# PostgreSQL refuses a NUL, and no database takes half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff\ufeff]")
# Our CSV export, like others, puts an apostrophe before a cell that a spreadsheet would run.
FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")
FORMULA_STARTS = tuple("=+-@＝＋－＠")

csv.field_size_limit(LONGEST_ROW)


def read_rows(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), may_be_empty: Sequence[str] = ()
) -> Iterator[tuple[int, Row]]:
    """Each row with its line number. Every named column is there as stripped text; a JSON list is joined by `|`."""
    text = read_text(path)
    is_json = re.match(r'\s*(\[\s*)?\{\s*"', text) or suffix_of(path) in JSON_SUFFIXES
    records = _json_records(path, text) if is_json else _csv_records(path, text, required)
    del text
    columns = {letters_of(name): name for name in (*required, *optional)}
    line = 0
    for line, fields in records:
        found = _named_cells(f"{path}, line {line}", fields, columns)
        for name in required:
            if not found.get(name) and (name not in may_be_empty or name not in found):
                raise UserError(f"{path}, line {line}: `{name}` is {'empty' if name in found else 'missing'}.")
        yield line, dict.fromkeys(optional, "") | found
    if not line:
        raise UserError(f"{path}: the file has no rows.")


def as_cell(text: str) -> str:
    """The apostrophe makes a spreadsheet show the cell instead of running it."""
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(FORMULA_STARTS) else text


def letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _named_cells(where: str, fields: Iterable[tuple[str, object]], columns: dict[str, str]) -> Row:
    found: Row = {}
    for heading, value in fields:
        if name := columns.get(heading) or columns.get(letters_of(heading)):
            text = _as_text(f"{where}: `{name}`", value)
            if found.setdefault(name, text) != text:
                raise UserError(f"{where}: `{name}` is given twice, with different values. Remove one.")
    return found


def _as_text(what: str, value: object) -> str:
    members = value if isinstance(value, list) else [value]
    if any(isinstance(member, list | dict) for member in members):
        raise UserError(f"{what} must be text, not nested JSON.")
    return UNSTORABLE.sub("", LIST_JOINER.join(str(member) for member in members if member is not None)).strip()


def _lines(text: str) -> io.TextIOWrapper:
    # A StringIO would take four bytes a character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=None)


def _json_records(path: Path, text: str) -> Iterator[Record]:
    values = _array_members(path, text) if re.match(r"\s*\[", text) else _json_lines(path, _lines(text))
    del text
    for line, value in values:
        if not isinstance(value, dict):
            raise UserError(f"{path}, line {line}: expected a JSON object in braces.")
        yield line, value.items()


def _json_lines(path: Path, lines: Iterable[str]) -> Iterator[tuple[int, object]]:
    for line, text in enumerate(lines, 1):
        if len(text) > LONGEST_ROW:
            raise UserError(f"{path}, line {line}: it is longer than the limit of {LONGEST_ROW // MEGABYTE} MB.")
        if text := text.strip().lstrip("\ufeff"):
            value, end = _json_value(path, line, text, 0)
            if text[end:] not in ("", ","):
                raise UserError(f"{path}, line {line}: text follows the JSON object. Put one object on each line.")
            yield line, value


def _array_members(path: Path, text: str) -> Iterator[tuple[int, object]]:
    between = re.compile(r"[\s,]*")
    line, start, end = 1, 0, text.index("[") + 1
    while gap := between.match(text, end):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        if text.startswith("]", start) and not text[start + 1 :].strip():
            return
        value, end = _json_value(path, line, text, start)
        yield line, value


_decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None)


def _json_value(path: Path, line: int, text: str, start: int) -> tuple[object, int]:
    try:
        return _decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        line += text.count("\n", start, error.pos)
        cause = error.msg.removesuffix(" at")
        raise UserError(f"{path}, line {line}: broken JSON ({cause} at column {error.colno}).") from None
    except RecursionError:
        raise UserError(f"{path}, line {line}: the JSON is nested too deeply.") from None


def _csv_records(path: Path, text: str, required: Sequence[str]) -> Iterator[Record]:
    lines = _lines(text)
    del text
    header_line, separator, header = _find_header(path, lines, required)
    # With tabs between cells, skipping spaces is harmless; with commas it lets a quoted cell follow ", ".
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    width = max(number for number, heading in enumerate(header, 1) if heading.strip())
    line = header_line + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells[width:])):
                raise UserError(
                    f"{path}, line {line}: {len(cells)} cells under {width} headings. "
                    f"Put quotes around a cell that holds {separator!r}."
                )
            if any(map(str.strip, cells)) and cells != header:
                yield line, zip(header, (FORMULA_GUARD.sub("", cell) for cell in cells), strict=False)
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        cause = f"a cell is over the limit of {LONGEST_ROW // MEGABYTE} MB" if "limit" in str(error) else ""
        raise UserError(f"{path}, line {line}: {cause or 'a quotation mark is unclosed or misplaced'}.") from None


def _find_header(path: Path, lines: Iterator[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    """The first line that names every required column, under any separator. Lines above it are a title."""
    fewest_missing, nearest = list(required), 1
    for line, text in enumerate(islice(lines, HEADER_WITHIN), 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([text[:MEGABYTE]], delimiter=separator, skipinitialspace=True), [])
            keys = set(map(letters_of, cells))
            missing = [name for name in required if letters_of(name) not in keys]
            if not missing:
                return line, separator, cells
            if len(missing) < len(fewest_missing):
                fewest_missing, nearest = missing, line
    raise UserError(
        f"{path}, line {nearest}: there is no column called {' or '.join(f'`{name}`' for name in fewest_missing)}. "
        f"The header row must name {', '.join(required)}."
    )
