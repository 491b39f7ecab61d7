"""The client against a scripted server on loopback, for the faults that a real wiki will not give on demand."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from relations.lib.errors import UserError
from relations.sources.mediawiki import api
from relations.sources.mediawiki.addresses import locate, wiki_source
from relations.sources.options import SourceOptions
from relations.sources.reading import check_source
from tests.support.reading import Read, refusal

GIT = {
    "pageid": 3,
    "ns": 0,
    "title": "Git",
    "revisions": [{"revid": 5, "slots": {"main": {"content": "'''Git''' is a tool."}}}],
}
FOUND = {"batchcomplete": True, "query": {"pages": [GIT]}}


def reply(body=FOUND, status=200, length=None, **headers):
    def send(handler):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        handler.send_response(status)
        for name, value in {
            "Content_Type": "application/json",
            "Content_Length": length or len(content),
            **headers,
        }.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return send


def hang(handler):
    handler.rfile.read(1)  # until the client gives up


def hang_up(handler):
    pass


@pytest.fixture
def wiki(monkeypatch):
    """Sends the replies in `script`, then the page "Git" for ever. Waits are recorded, not slept."""
    wiki = SimpleNamespace(script=[], requests=[], agents=[], waits=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            wiki.requests.append(dict(parse_qsl(urlsplit(self.path).query)))
            wiki.agents.append(self.headers["User-Agent"])
            (wiki.script.pop(0) if wiki.script else reply())(self)

        def log_message(self, *_):
            pass

    monkeypatch.setattr(api, "time", SimpleNamespace(sleep=wiki.waits.append, time=lambda: 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        wiki.address = f"http://127.0.0.1:{server.server_port}/api.php"
        yield wiki
        server.shutdown()


def test_every_request_carries_the_contact_and_maxlag(wiki):
    Read("wikipedia:Git", wiki=wiki.address, contact="zoë@example.org\r\nX-Other: 1")
    assert all("(zo%C3%AB@example.org X-Other: 1)" in agent for agent in wiki.agents)
    assert {request["maxlag"] for request in wiki.requests} == {"5"}


@pytest.mark.parametrize(
    ("fault", "wait", "note"),
    [
        (reply(status=429, Retry_After="2.5"), 2.5, "asks for fewer requests"),
        (reply(status=429, Retry_After="Thu, 01 Jan 1970 00:00:09 GMT"), 9, "asks for fewer requests"),
        (reply(status=429, Retry_After="soon"), 1, "asks for fewer requests"),
        (reply({"error": {"code": "maxlag"}}, Retry_After="5"), 5, "is busy (maxlag)"),
        (reply(b"<html>", status=503), 1, "has a fault (HTTP 503)"),
        (reply(length=10_000), 1, "cut the connection"),
        (reply(b'{"query": '), 1, "sent a broken reply"),
        (hang_up, 1, "cut the connection"),
        (hang, 1, "did not answer in time"),
    ],
)
def test_a_passing_fault_is_waited_out(wiki, monkeypatch, fault, wait, note):
    monkeypatch.setattr(api, "TIMEOUT", 1 if fault is hang else 30)
    wiki.script = [fault]
    read = Read("wikipedia:Git", wiki=wiki.address)
    assert (read.titles, wiki.waits[0]) == (["Git"], wait)
    assert note in read.notes[0]


def test_a_lasting_fault_ends_after_ever_longer_waits(wiki):
    wiki.script = [reply(status=429)] * 10
    assert refusal("wikipedia:Git", wiki=wiki.address).endswith("(HTTP 429). Try again later.")
    assert wiki.waits == [1, 2, 4, 8, 16]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (reply(status=403), "refused access (HTTP 403)"),
        (reply(status=404), "answered HTTP 404"),
        (reply(status=429, Retry_After="86400"), "Try again later"),
        (reply(status=302, Location="/elsewhere"), "redirects to /elsewhere"),
        (reply(b"<html>", Content_Type="text/html"), "is not a MediaWiki API"),
        (reply([1]), "is not a MediaWiki API"),
        (reply({"status": "ok"}), "is not a MediaWiki API"),
        (reply({"error": {"code": "readapidenied", "info": "Log in."}}), "refused the request: Log in."),
    ],
)
def test_a_refusal_is_not_tried_again(wiki, fault, message):
    wiki.script = [fault]
    assert message in refusal("wikipedia:Git", wiki=wiki.address)
    assert len(wiki.requests) == 1


def test_with_no_network_one_line_says_so():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unheard.getsockname()[1]}"
        message = refusal("wikipedia:Git", wiki=f"http://{host}/api.php")
    assert message == f"Cannot reach {host}. Check the network connection and the address."


def test_every_continue_key_goes_back_and_the_parts_are_merged(wiki):
    def part(category, **rest):
        return {"query": {"pages": [{"ns": 0, "title": "Git", "categories": [{"title": category}], **rest}]}}

    wiki.script = [
        reply(),
        reply(part("Category:A", **GIT) | {"continue": {"clcontinue": "1|B", "continue": "||revisions"}}),
        reply(part("Category:B") | {"continue": {"rdcontinue": "9", "continue": "||"}}),
        reply(part("Category:C", redirects=[{"title": "Git SCM"}]) | {"batchcomplete": True}),
    ]
    read = Read("wikipedia:Git", wiki=wiki.address)
    assert (read.pages[0].categories, read.redirects) == (("A", "B", "C"), {"Git SCM": "Git"})
    sent = [{key: value for key, value in request.items() if "continue" in key} for request in wiki.requests[2:]]
    assert sent == [{"clcontinue": "1|B", "continue": "||revisions"}, {"rdcontinue": "9", "continue": "||"}]


ENGLISH = SourceOptions(wiki="https://en.wikipedia.org/w/api.php", contact="")


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("wikipedia:Category:Computer_networking", "Category:Computer networking"),
        ("Wikipedia:C++", "C++"),
        ("https://en.wikipedia.org/wiki/C%2B%2B#History", "C++"),
        ("https://en.m.wikipedia.org/wiki/TCP/IP?useskin=vector", "TCP/IP"),
        ("en.wikipedia.org/wiki/Text_editor", "Text editor"),
        ("wikipedia:https://en.wikipedia.org/w/index.php?title=Git&oldid=5", "Git"),
    ],
)
def test_titles_and_pasted_addresses_name_a_page(source, title):
    assert locate(source, ENGLISH) == (ENGLISH.wiki, title)


@pytest.mark.parametrize(
    "source", ["wikipedia:", "wikipedia:C#", "wikipedia:A|B", "https://wiki.example/wiki/Git", "http://["]
)
def test_a_source_that_names_no_page_of_a_known_wiki_is_refused(source):
    with pytest.raises(UserError):
        locate(source, ENGLISH)


def test_wikipedia_is_not_asked_without_a_contact():
    with pytest.raises(UserError, match="--contact"):
        check_source("wikipedia:Git", ENGLISH)


@pytest.mark.parametrize(
    "typed", ["pages.xml", "../notes.txt", "file:///notes.txt", "100%25", "wikipedia:wikipedia:Git"]
)
def test_what_is_typed_in_the_browser_is_only_ever_a_title(typed):
    source = wiki_source(typed, ENGLISH)
    assert source.startswith("wikipedia:") and locate(source, ENGLISH) == locate(typed, ENGLISH)


@pytest.mark.parametrize(
    "typed",
    [
        "https://de.wikipedia.org/wiki/Git",
        "https://en.wikipedia.org@wiki.example/wiki/Git",
        "https://wiki.example/w/api.php",
        "https%3A//de.wikipedia.org/wiki/Git",
        "https://en.wikipedia.org/wiki/de.wikipedia.org/wiki/Git",
    ],
)
def test_the_browser_cannot_name_another_wiki(typed):
    with pytest.raises(UserError, match="reads pages only from en.wikipedia.org"):
        wiki_source(typed, ENGLISH)


@pytest.mark.parametrize("contact", ["kim@example.net", "https://example.net/kim", "User:Kim", "Kim <kim@example.net>"])
def test_wikimedia_takes_an_email_a_web_address_or_a_user_name(contact):
    assert check_source("wikipedia:Git", SourceOptions(contact=contact)) is None


@pytest.mark.parametrize(
    ("contact", "reason"),
    [("Kim", "would slow"), ("example.net", "would slow"), ("kim@home", "would slow"), ("you@example.org", "example")],
)
def test_a_contact_that_reaches_nobody_is_refused_with_the_reason(contact, reason):
    with pytest.raises(UserError, match=reason):
        check_source("wikipedia:Git", SourceOptions(contact=contact, wiki="https://en.wiktionary.org/w/api.php"))
    check_source("wikipedia:Git", SourceOptions(contact=contact, wiki="https://wiki.example.net/api.php"))


@pytest.mark.parametrize(("home", "is_linked"), [("https://www.wikidata.org", True), ("https://kb.example", False)])
def test_a_pages_item_is_exported_if_it_is_wikidatas(wiki, db, run, exported, home, is_linked):
    text = [{"revid": 5, "slots": {"main": {"content": "'''Git''' is a version control system."}}}]
    page = GIT | {"revisions": text, "pageprops": {"wikibase_item": "Q186055"}}
    page["canonicalurl"] = "https://en.wikipedia.org/wiki/Git_(C%2B%2B%3F)"
    found = {"batchcomplete": True, "query": {"pages": [page], "wikibase": {"repo": {"url": {"base": home}}}}}
    wiki.script = [reply(found)] * 3
    run("build", "wikipedia:Git", "--wiki", wiki.address)
    assert "<http://dbpedia.org/resource/Git_(C++%3F)>" in exported()
    assert ("<http://www.wikidata.org/entity/Q186055>" in exported()) == is_linked
