"""Markdown and reStructuredText as HTML. Nothing that they name is fetched or included."""

import re

FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\r?\n.*?\n\1\r?\n", re.DOTALL)
ROLE = re.compile(r"(?::[\w+.-]+)+:`~?([^`<]+?)\s*(?:<[^`]*>)?`")
RST_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "syntax_highlight": "none",
    "embed_stylesheet": False,
    "line_length_limit": 1 << 30,
    "traceback": True,
}


def markdown_html(text: str) -> str:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(FRONT_MATTER.sub("", text))


def rst_html(text: str) -> str:
    from docutils.core import publish_doctree, publish_from_doctree
    from docutils.nodes import Element, image, problematic, topic
    from docutils.writers.html5_polyglot import Writer

    # Sphinx's roles are unknown to docutils, but their words are part of the sentence.
    tree = publish_doctree(ROLE.sub(r"\1", text), settings_overrides=RST_SETTINGS)
    # The writer would open an image's file to embed or scale it.
    for node in list(tree.findall(lambda node: isinstance(node, (image, problematic, topic)))):
        assert isinstance(node, Element)
        if not isinstance(node, topic) or "contents" in node["classes"]:
            node.parent.remove(node)
    writer = Writer()
    publish_from_doctree(tree, writer=writer, settings_overrides=RST_SETTINGS)
    return "".join(writer.body)
