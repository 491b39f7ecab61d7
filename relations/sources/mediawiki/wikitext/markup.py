"""Cuts out an article's lead and replaces its markup with words and marks."""

import html
import re
from urllib.parse import unquote

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Node, Tag, Template, Text, Wikilink
from mwparserfromhell.parser import ParserError
from mwparserfromhell.wikicode import Wikicode

from relations.sources.limits import DEEPEST_NESTING, LONGEST_TITLE, UnreadableDocument
from relations.sources.mediawiki.titles import normal_title
from relations.sources.mediawiki.wikitext.formulas import formula_words, raised
from relations.sources.mediawiki.wikitext.marks import BOLD, FIRST_LINK, LINK_END, UNWANTED
from relations.sources.mediawiki.wikitext.templates import template_words

LONGEST_LEAD = 100_000  # characters of wikitext, references apart
MOST_UNCLOSED = 8

COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# Tags whose content is not wikitext, so that brackets inside them need not pair up.
OPAQUE_TAG = re.compile(
    r"<(ref|references|nowiki|math|chem|ce|pre|source|syntaxhighlight|gallery|imagemap|timeline|score|graph|hiero"
    r"|templatestyles|templatedata|mapframe|includeonly|indicator|inputbox|categorytree|script|style)\b([^<>]*)>",
    re.IGNORECASE,
)
LITERAL = re.compile(r"<(nowiki|pre|source|syntaxhighlight)\b[^<>/]*>(?:[^<]++|<(?!/?\1))*+</\1", re.IGNORECASE)
INLINE_TAG = re.compile(
    r"</?(?:abbr|bdi|big|cite|code|dfn|em|font|i|ins|kbd|mark|noinclude|onlyinclude|q|samp|section|small|span|sub|sup"
    r"|time|tt|u|var|wbr)\b[^<>]*>",
    re.IGNORECASE,
)
RAISED = re.compile(r"<sup\b[^<>]*>([^<>\n]{0,80})</sup>", re.IGNORECASE)
ITALIC_POSSESSIVE = re.compile(r"(?<![\w'\]])(''[^'\n]{1,200}'')'(?=s\b)")
BREAK_TAG = re.compile(r"</?(?:(br)|p|hr|div|center|blockquote)\b[^<>]*>", re.IGNORECASE)
BOLD_TAG = re.compile(r"</?(?:b|strong)>", re.IGNORECASE)
BLOCK_TAG = re.compile(r"<(/?)(?:table|ul|ol|dl)\b[^<>]*>", re.IGNORECASE)
WEB_LINK = re.compile(r"\[(?:[a-z]+:)?//[^\s\[\]]*+ ?((?:[^\[\]\n]|\[\[[^\[\]]*\]\])*+)\]")
# The parser searches to the end of the text for the partner of each of these.
RUN_OF_MARKS = re.compile(r"^([*#:;])[*#:;]+|(\{\{)\{+", re.MULTILINE)
STRAY_OPENER = re.compile(r"<|^=|(?<!\[)\[(?!\[)|\[(?=(?:[a-z]+:)?//|mailto:)", re.MULTILINE)
BRACKET = re.compile(r"\{\{|\}\}|\[\[|\]\]|^[ :]*\{\||^ *\|\}(?!\})", re.MULTILINE)
CLOSER = {"{{": "}}", "[[": "]]", "{|": "|}"}
HATNOTE = re.compile(r"^''(?:For|This (?:article|page)|See also|Not to be confused)\b.*''\.? *$", re.MULTILINE)
LINK_TRAIL = re.compile(r"[a-z]+")
UNSHOWN_LINK = re.compile(r"\s*(?:(?i:file|image|category) ?:|[a-z]{2,3}(?:-[a-z]+)*:[^|:][^|]*$|simple:)")
FOREIGN_LINK = re.compile(
    r"(?:[a-z]{1,3}|(?i:wikt|wiktionary|wikipedia|wp|help|template|portal|special|user|talk|category|file|image|media"
    r"|commons|wikisource|wikibooks|wikiquote|doi|rfc|arxiv)):"
)


def without_comments(wikitext: str) -> str:
    return COMMENT.sub("", wikitext) if "<!--" in wikitext else wikitext


def with_literals_escaped(wikitext: str) -> str:
    """So that quoted code holds no heading, category or infobox."""
    return LITERAL.sub(lambda tag: re.sub(r"(?m)^=|[\[{]", lambda mark: f"&#{ord(mark[0])};", tag[0]), wikitext)


def _simplified(lead: str) -> str:
    """With no references, no tables and no tags left for the parser to pair up."""
    lead = without_opaque_tags(UNWANTED.sub("", lead))
    if len(lead) > LONGEST_LEAD:
        raise UnreadableDocument(f"its lead is over the limit of {LONGEST_LEAD:,} characters of wikitext")
    lead = RAISED.sub(lambda tag: raised(tag[1].strip()), ITALIC_POSSESSIVE.sub(r"\1&#39;", lead))
    lead = BOLD_TAG.sub(BOLD, INLINE_TAG.sub("", HATNOTE.sub("", lead)))
    lead = BREAK_TAG.sub(lambda tag: " " if tag[1] else "\n\n", lead)
    lead = BLOCK_TAG.sub(lambda tag: "\n|}\n" if tag[1] else "\n{|\n", lead)
    lead = RUN_OF_MARKS.sub(r"\1\2", WEB_LINK.sub(r"\1", lead))
    return STRAY_OPENER.sub(lambda found: f"&#{ord(found[0])};", _without_tables(lead))


def without_opaque_tags(wikitext: str) -> str:
    parts, done, never_closed = [], 0, set()
    while tag := OPAQUE_TAG.search(wikitext, done):
        name = tag[1].lower()
        parts.append(wikitext[done : tag.start()])
        done = tag.end()
        if tag[2].rstrip().endswith("/") or name in never_closed:
            # In "[[port]]<nowiki/>s" the tag keeps the "s" out of the link; an entity does the same.
            parts.append("&shy;" if name == "nowiki" else "")
        elif end := re.compile(rf"</{name}\s*>", re.IGNORECASE).search(wikitext, done):
            parts.append(_opaque_words(name, tag[2], wikitext[done : end.start()]))
            done = end.end()
        else:
            never_closed.add(name)
    return "".join([*parts, wikitext[done:]])


def _opaque_words(name: str, attributes: str, content: str) -> str:
    if name == "nowiki" or "inline" in attributes and name in ("source", "syntaxhighlight"):
        return re.sub(r"[\[\]{}|'<>*:=]|(?<!&)#", lambda found: f"&#{ord(found[0])};", content)
    if name in ("math", "chem", "ce"):
        return formula_words(content)
    return "\n\n" if name in ("pre", "source", "syntaxhighlight") else ""


def _without_tables(wikitext: str) -> str:
    """Also refuses what would stall the parser, which tries again from each bracket that is never closed."""
    parts: list[str] = []
    waiting: list[str] = []
    done = unclosed = 0
    for found in BRACKET.finditer(wikitext):
        bracket, in_table = found[0][-2:], "|}" in waiting
        if bracket in CLOSER:
            waiting.append(CLOSER[bracket])
        elif bracket in waiting:
            while waiting.pop() != bracket:
                unclosed += 1
        if len(waiting) > DEEPEST_NESTING:
            raise UnreadableDocument(f"its markup is nested past the limit of {DEEPEST_NESTING} levels")
        if not in_table and bracket == "{|":
            parts.append(wikitext[done : found.start()])
        if in_table and "|}" not in waiting:
            done = found.end()
    if unclosed + len(waiting) > MOST_UNCLOSED:
        raise UnreadableDocument(f"its markup has over {MOST_UNCLOSED} brackets that are never closed")
    return "\n".join(parts if "|}" in waiting else [*parts, wikitext[done:]])


def render(lead: str, title: str) -> tuple[str, list[str]]:
    """The marked text, and the target of each link by its number."""
    renderer = _Renderer(title)
    try:
        return renderer.words(mwparserfromhell.parse(_simplified(lead), skip_style_tags=True)), renderer.targets
    except (ParserError, RecursionError):
        raise UnreadableDocument("its markup is broken") from None


class _Renderer:
    def __init__(self, title: str) -> None:
        self.title = title
        self.targets: list[str] = []

    def words(self, code: Wikicode) -> str:
        parts: list[str] = []
        for node in code.nodes:
            words = self._node(node)
            # In "[[compiler]]s" the link takes in the "s".
            if isinstance(node, Text) and parts and parts[-1].endswith(LINK_END) and (trail := LINK_TRAIL.match(words)):
                parts[-1], words = parts[-1][:-1] + trail[0] + LINK_END, words[trail.end() :]
            parts.append(words)
        return "".join(parts)

    def _node(self, node: Node) -> str:
        match node:
            case Text():
                return re.sub(r"'{2,}", _emphasis, node.value) if "''" in node.value else node.value
            case Wikilink():
                return self._link(node)
            case Template():
                return template_words(node, self.words, self.title)
            case HTMLEntity():
                return UNWANTED.sub("", html.unescape(str(node))).replace("\n", " ")
            case ExternalLink():
                return self.words(node.title or node.url)
            case Tag():
                return "\n\n" if node.wiki_markup and node.wiki_markup.startswith("-") else node.wiki_markup or ""
        return ""

    def _link(self, link: Wikilink) -> str:
        written = str(link.title)
        if UNSHOWN_LINK.match(written if link.text is None else f"{written}|"):
            return ""
        label = self.words(link.text or link.title).replace("\n", " ")
        label = label if link.text else label.removeprefix(":")
        written = UNWANTED.sub("", unquote(html.unescape(written))).strip().removeprefix(":")
        # A link to a section names something other than the page that holds it.
        if "#" in written or "{" in written or FOREIGN_LINK.match(written) or not written.strip("_ "):
            return label
        if len(written) > LONGEST_TITLE:  # no page can be called that
            return label
        self.targets.append(normal_title(written))
        return chr(FIRST_LINK + len(self.targets) - 1) + label + LINK_END


def _emphasis(quotes: re.Match[str]) -> str:
    """Two apostrophes are italics, three bold, four an apostrophe and bold, five both."""
    count = len(quotes[0])
    return "" if count == 2 else "'" * (count - (3 if count < 5 else 5)) + BOLD
