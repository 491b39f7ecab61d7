"""Makes any source's text plain."""

import re
import unicodedata

from relations.sources.mediawiki.wikitext.marks import UNWANTED

WRAPPED_LINE = re.compile(r"(?<=[^\n]{45}[^\n.!?:=])\n(?=[^\n*•=-])|(?<=[\w,])\n(?=[a-z])")


def clean_text(text: str, keep_blank_lines: bool = False) -> str:
    """With single spaces, composed accents and no invisible characters."""
    lines = (" ".join(UNWANTED.sub("", line).split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return "\n".join(line for line in lines if line or keep_blank_lines)


def unwrapped(text: str) -> str:
    """Clean, with a paragraph to a line."""
    return clean_text(WRAPPED_LINE.sub(" ", clean_text(text, keep_blank_lines=True)))
