import pytest

import ontology_builder
from ontology_builder import UserError, extract, extract_many
from tests.support.pages import made_up_pages


def claims(facts):
    return {(each.subject, each.relation, each.object) for each in facts}


def test_a_pronoun_stands_for_the_title_or_else_the_first_subject():
    assert claims(extract("It is a text editor.", title="Zed")) == {("Zed", "isa", "text editor")}
    facts = extract("Zed is a text editor. It was developed by Acme. It does not provide tabs.")
    assert claims(facts) == {("Zed", "isa", "text editor"), ("Acme", "produces", "Zed")}
    assert all(0.5 <= each.score <= 1 and each.object in ("Zed", "text editor") for each in facts)
    assert extract("") == extract(" \n") == extract("It is a text editor.") == extract_many([]) == []


def test_a_batch_gives_what_each_text_gives_alone(monkeypatch):
    monkeypatch.setenv("ONTOLOGY_BUILDER_PROCESSES", "2")
    texts = [(page["text"], page["title"]) for page in made_up_pages(80)]
    found = extract_many(iter(texts))
    assert len(found) == 80 and all(found)
    assert [found[at] for at in (0, 41, 79)] == [extract(*texts[at]) for at in (0, 41, 79)]


def test_bad_input_is_explained():
    with pytest.raises(UserError, match="text 1: its text is over the limit"):
        extract_many(["Zed is an editor.", "A b. " * 30_000])
    with pytest.raises(TypeError, match="several texts"):
        extract_many("Zed is an editor.")
    with pytest.raises(TypeError, match="not bytes"):
        extract(b"Zed is an editor.")
    assert not hasattr(ontology_builder, "extrakt")
