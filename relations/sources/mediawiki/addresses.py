"""Which wiki and which page a typed title or a pasted address means."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from relations.lib.errors import UserError
from relations.sources.options import SourceOptions, is_web_address

PREFIX = "wikipedia:"
WIKIPEDIA_HOST = re.compile(r"([\w-]+)\.(?:m\.)?wikipedia\.org")
WIKIMEDIA_HOST = re.compile(
    r"(?:[\w-]+\.)*(?:mediawiki|wiktionary|wiki(?:pedia|media|books|data|news|quote|source|versity|voyage))\.org"
)
CONTACT = re.compile(r"[^\s@]@[\w-]+\.\w|https?://[\w-]+\.\w|\bUser:\S")
PLACEHOLDER = re.compile(r"(?<![\w.+-])you@example\.org\b", re.IGNORECASE)
WITHOUT_SCHEME = re.compile(r"[\w-]+\.(?:m\.)?wikipedia\.org/")


class WikiTitle(NamedTuple):
    wiki: str
    title: str


class _NeedsWikiOption(UserError):
    """Its advice is for the command line: the browser has no such option."""


def is_wiki_source(source: str) -> bool:
    return source.lower().startswith(PREFIX) or is_web_address(source) or bool(WITHOUT_SCHEME.match(source))


def locate(source: str, options: SourceOptions) -> WikiTitle:
    text = (source[len(PREFIX) :] if source.lower().startswith(PREFIX) else source).strip()
    text = f"https://{text}" if WITHOUT_SCHEME.match(text) else text
    try:
        wiki, title = _from_address(text, options.wiki) if is_web_address(text) else (options.wiki, unquote(text))
    except ValueError:
        raise UserError(f"{source[:200]!r} is not a valid address.") from None
    title = " ".join(title.replace("_", " ").split())
    # MediaWiki would drop the "#" and answer with the page "C".
    if not title or re.search(r"[#<>\[\]|{}\x00-\x1f]", title) or len(title) > 255:
        raise UserError(
            f"{source[:200]!r} names no page: a title has 1 to 255 characters, none of them # < > [ ] | {{ }}."
        )
    return WikiTitle(wiki, title)


def wiki_source(typed: str, options: SourceOptions) -> str:
    """A source for what was typed in the browser. It is never a file, and never on another wiki than the operator's."""
    only_one = UserError(f"This server reads pages only from {host_of(options.wiki)}, which its operator has chosen.")
    try:
        wiki, title = locate(typed.strip(), options)
    except _NeedsWikiOption:
        raise only_one from None
    if wiki != options.wiki or is_web_address(title) or WITHOUT_SCHEME.match(title):
        raise only_one
    return PREFIX + title.replace("%", "%25")


def require_contact(wiki: str, options: SourceOptions) -> None:
    contact = options.contact.strip()
    if not WIKIMEDIA_HOST.fullmatch(host_of(wiki)):
        return
    if not contact:
        raise UserError(
            "Wikipedia requires a way to reach whoever reads it. "
            "Add --contact with your email address, or set ONTOLOGY_BUILDER_CONTACT."
        )
    if PLACEHOLDER.search(contact):
        raise UserError(f"The contact {contact[:200]!r} is the manual's example, and reaches nobody. Give your own.")
    if not CONTACT.search(contact):
        raise UserError(
            f"Wikimedia would not recognise {contact[:200]!r} as a contact, and would slow every request. "
            "Give an email address, an address that starts with https:// or http://, or User:NAME."
        )


def host_of(address: str) -> str:
    return urlsplit(address).netloc.rpartition("@")[2].lower()


def _from_address(address: str, configured: str) -> tuple[str, str]:
    parts = urlsplit(address)
    in_path = re.search(r"/(?:wiki|index\.php)/(?!index\.php)(.+)", parts.path)
    title = parse_qs(parts.query).get("title", [unquote(in_path[1]) if in_path else ""])[0]
    if parts.path.endswith("api.php"):
        raise _NeedsWikiOption("That is a wiki's API. Name a page too: wikipedia:TITLE --wiki ADDRESS.")
    if not title:
        raise UserError(f"{address[:200]} is not the address of a wiki page. To read a file, download it first.")
    if host_of(address) == host_of(configured):
        return configured, title
    if language := WIKIPEDIA_HOST.fullmatch(host_of(address)):
        return f"https://{language[1]}.wikipedia.org/w/api.php", title
    raise _NeedsWikiOption(
        f"{host_of(address)} is not the configured wiki. Give its API address with --wiki, to read from it."
    )
