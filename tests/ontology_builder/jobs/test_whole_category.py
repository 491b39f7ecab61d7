"""A category is added in a browser from the real MediaWiki, and Celery workers read it."""

import bz2
import json
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.mediawiki import running_wiki
from tests.support.processes import Workspace, redis_server
from tests.support.reading import export_xml

pytestmark = pytest.mark.system
HERON = """{{{{Infobox software|developer=[[Fen Labs]]}}}}
'''Heron''' is a web browser.
== Features ==
Heron provides {}.
[[Category:Free web browsers]]"""


def test_whole_articles_with_infoboxes_stay_whole_after_a_refresh(tmp_path, postgres_url, browser):
    (empty := tmp_path / "empty.xml.bz2").write_bytes(bz2.compress(export_xml().encode()))
    (tmp_path / "wiki").mkdir()
    with running_wiki(tmp_path / "wiki", empty) as wiki, redis_server() as redis, ExitStack() as stack:
        wiki.edit("Heron", HERON.format("tabbed browsing"))
        services = {"DATABASE_URL": postgres_url, "REDIS_URL": redis, "ONTOLOGY_BUILDER_WIKI": wiki.address}
        team = Workspace(tmp_path / "team", **services)
        team.output("adduser", "ada", "--admin", "--password-stdin", stdin=PASSWORD)
        stack.enter_context(team.running("worker", "--concurrency=2", stdout=subprocess.DEVNULL))
        tab = browser.new_context(base_url=stack.enter_context(team.serving())).new_page()

        def facts_after(button):
            tab.get_by_role("button", name=button).click()
            expect(tab.get_by_text("Triples in all")).to_be_visible(timeout=120_000)
            team.output("export", table := tmp_path / "all.jsonl", "--all")
            rows = map(json.loads, table.read_text().splitlines())
            return {(row["subject_term"], row["relation"], row["object_term"]) for row in rows if row["source"]}

        tab.goto("/manage/sources/")
        tab.fill("[name=username]", "ada")
        tab.fill("[name=password]", PASSWORD)
        tab.keyboard.press("Enter")
        tab.fill("[name=sources]", "Category:Free web browsers")
        tab.get_by_label("Whole articles").first.check()
        curated = {("Fen Labs", "produces", "Heron"), ("Heron", "isa", "free software")}
        assert facts_after("Add pages") >= {*curated, ("Heron", "provides", "tabbed browsing")}

        wiki.edit("Heron", HERON.format("voice control"))
        tab.goto("/manage/sources/")
        refreshed = facts_after("Refresh pages")
        assert refreshed >= {*curated, ("Heron", "provides", "voice control")}
        assert ("Heron", "provides", "tabbed browsing") not in refreshed
