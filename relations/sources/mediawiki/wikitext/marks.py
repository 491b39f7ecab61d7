"""Characters that carry markup through the tidying of a text, so that offsets are taken only once, at the end."""

import re

BOLD = "\x01"  # switches bold on or off
LINK_END = "\x02"
HOLE = "\x03"  # stands where a template had words that we cannot give
UNKNOWN = "\x04"  # a template that is a hole inside a sentence, and a box or a banner elsewhere
FIRST_LINK = 0xF0000  # a link opens with the private-use character of its number
LINK_START = "[\U000f0000-\U0010ffff]"

# Nothing in the input may pass for a mark. Soft hyphens and zero-width characters would split words.
UNWANTED = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colour code goes as a whole
    "[\x00-\x08\x0b-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff\ufffe\uffff\U000f0000-\U0010ffff]"
)
