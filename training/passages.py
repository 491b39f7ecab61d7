"""Labelled text other than leads: sections of articles and of READMEs, and sentences written to teach a contrast."""

import gzip
import json
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from email import message_from_string
from pathlib import Path
from typing import Any, NamedTuple

from training.gold import LabelledPage, load_gold

LABELS = Path(__file__).parent / "labels"
CALIBRATING_README = 4  # one project in this many
READMES_FILE = "readmes.json"


class Split(NamedTuple):
    """No tagger sees the text that is kept for calibrating."""

    training: list[LabelledPage]
    calibrating: list[LabelledPage]


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def contrasts() -> list[LabelledPage]:
    return [_page(row["title"], row["text"], row) for row in _rows(LABELS / "contrasts.jsonl.gz")]


def _page(title: str, text: str, row: dict[str, Any]) -> LabelledPage:
    return LabelledPage(title=title, text=text, triples=row["triples"])


def article_sections(shared: Path) -> Split:
    """Those of the gold's pages calibrate, which also keeps them from the taggers that must not know those pages."""
    texts = {row["title"]: row["text"] for row in _rows(shared / "wikipedia" / "articles.jsonl.gz")}
    gold, split = {page["title"] for page in load_gold(shared)}, Split([], [])
    for row in _rows(LABELS / "sections.jsonl.gz"):
        page = _page(row["title"], texts[row["title"]][row["start"] : row["end"]], row)
        (split.calibrating if row["title"] in gold else split.training).append(page)
    return split


def readme_sections(work: Path) -> Split:
    """The text is fetched once with pip, and kept in `work`."""
    rows, split = list(_rows(LABELS / "readmes.jsonl.gz")), Split([], [])
    if not (cache := work / READMES_FILE).exists():
        with ThreadPoolExecutor() as pool:
            cache.write_text(json.dumps(list(pool.map(_readme, (row["release"] for row in rows)))))
    for row, sections in zip(rows, json.loads(cache.read_text()), strict=True):
        texts = dict(reversed(sections))
        labelled = [_page(row["title"], texts[each["heading"]], each) for each in row["sections"]]
        is_training = zlib.crc32(row["release"].encode()) % CALIBRATING_README
        (split.training if is_training else split.calibrating).extend(labelled)
    return split


def _readme(release: str) -> list[tuple[str, str]]:
    from relations.sources.manuals.markups import markdown_html, rst_html
    from relations.sources.manuals.prose import prose_of

    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, release], check=True)
        with zipfile.ZipFile(next(Path(folder).iterdir())) as wheel:
            name = min((name for name in wheel.namelist() if name.endswith(".dist-info/METADATA")), key=len)
            metadata = message_from_string(wheel.read(name).decode())
    as_html = markdown_html if "markdown" in metadata.get("Description-Content-Type", "") else rst_html
    return [(section.heading, section.text) for section in prose_of(as_html(str(metadata.get_payload()))).sections]
