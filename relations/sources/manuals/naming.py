"""What a document is called. A README or a site's front page is named for its project."""

import re
from collections.abc import Sequence

from relations.language.spelling import name_key
from relations.values.documents import Section

FRONT_PAGES = ("readme", "index", "about", "intro", "introduction", "overview")
PLAIN_FOLDERS = {"", "build", "doc", "docs", "documentation", "download", "downloads", "html", "site", "src", "www"}
GREETING = re.compile(r"(?i)^(?:welcome to|about|introduction to|introducing|what is|why|readme for)\s+|^the\s+")
TRAILER = re.compile(r"(?i)(?:\s+(?:v? ?\d+(?:\.\w+)+|version|documentation|docs|readme|project|manual)|['’]s|[!?.])+$")
SEPARATOR = re.compile(r"\s+[-–—|·]+\s+|[:,]\s+|\s*[()]\s*")
NO_NAMES = {*FRONT_PAGES, "contents", "description", "features", "here", "home", "it", "that", "there", "this", "what"}
DEFINITION = re.compile(r"(?m)^(?:The )?([\w.+#-]+(?: [A-Z][\w.+#-]*){0,3}),? (?:\([^)]*\) )?is an? ")
LONGEST_NAME = 4  # words
OPENING = 1500  # characters


def project_name(titles: Sequence[str], folder: str, text: str) -> str:
    """The folder says which of the page's names is the project's, and the page says how it is spelt."""
    folder = re.sub(r"[-_ ](?:v?\d[\d.]*|main|master)$", "", folder) * (folder.lower() not in PLAIN_FOLDERS)
    names = [name for title in titles for name in _names_in(title)]
    choices = [
        *(name for name in names if name_key(name) == name_key(folder)),
        *(name for name in names if _as_subject(re.escape(name), text)),
        _as_subject("[-_ .]?".join(re.findall(r"[^\W_]", folder.rstrip("0123456789"))) + r"\d*", text)
        if folder
        else "",
        *DEFINITION.findall(text, 0, OPENING),
        folder,
        *names,
    ]
    return next((name for name in choices if name and name.lower() not in NO_NAMES), "")


def subject_name(titles: Sequence[str], text: str) -> str:
    """Any other document has a topic only if its text says what one of its titles is or does."""
    spelt = (_as_subject(re.escape(name), text) for title in titles for name in _names_in(title))
    return next((name for name in spelt if name and name.lower() not in NO_NAMES), "")


def description(topic: str, sections: Sequence[Section]) -> str:
    """The paragraph that says what the topic is or, failing that, the first."""
    paragraphs = [line for section in sections for line in section.text.split("\n") if line != section.heading]
    defining = (line for line in paragraphs[:30] if topic and _as_subject(re.escape(topic), line[: len(topic) + 40]))
    return next(defining, paragraphs[0] if paragraphs else sections[0].text)


def _names_in(title: str) -> list[str]:
    parts = (re.sub(r"^[^\w.]+|[^\w+#]+$", "", part) for part in SEPARATOR.split(title))
    names = (TRAILER.sub("", GREETING.sub("", GREETING.sub("", part))) for part in parts)
    return [name for name in names if 0 < len(name.split()) <= LONGEST_NAME]


def _as_subject(name: str, text: str) -> str:
    """How the text spells the name where it says what the thing is or does."""
    verb = r"(?:is|provides|lets|allows|makes|helps|offers|supports|implements)"
    found = re.search(rf"(?im)(?:^|\. |\bthe )({name}),? (?:\([^)]*\) |\w+ )?{verb}\b", text)
    return found[1] if found else ""
