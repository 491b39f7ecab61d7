"""Makes any source's text plain."""

import unicodedata

from relations.sources.mediawiki.wikitext.marks import UNWANTED


def clean_text(text: str, keep_blank_lines: bool = False) -> str:
    """With single spaces, composed accents and no invisible characters."""
    lines = (" ".join(UNWANTED.sub("", line).split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return "\n".join(line for line in lines if line or keep_blank_lines)
