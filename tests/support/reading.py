import zlib
from xml.sax.saxutils import escape

import pytest

from relations.lib.errors import UserError
from relations.sources.options import SourceOptions
from relations.sources.reading import read_sources
from relations.values.documents import SourceDocument


class Read:
    """All that reading a source gave."""

    def __init__(self, *sources, **options):
        self.notes = []
        entries = list(read_sources(list(map(str, sources)), SourceOptions(**options), self.notes.append))
        self.pages = [entry for entry in entries if isinstance(entry, SourceDocument)]
        self.titles = [page.title for page in self.pages]
        self.redirects = {entry.title: entry.target for entry in entries if not isinstance(entry, SourceDocument)}


def refusal(*sources, **options):
    with pytest.raises(UserError) as caught:
        Read(*sources, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def page_xml(title, wikitext, namespace=0, id=None):
    revision = f"<revision><id>7</id><text>{escape(wikitext)}</text></revision>"
    id = id or zlib.crc32(title.encode())
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{id}</id>{revision}</page>\n"


def export_xml(*pages, schema="0.11", host="wiki.example"):
    site = f"<siteinfo><base>https://{host}/wiki/Main_Page</base></siteinfo>"
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/">{site}\n{"".join(pages)}</mediawiki>\n'
