import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.language.glossary import Glossary, first_sentence
from relations.language.spelling import as_activity, in_singular, plain_key, slug_of, tidy
from relations.values.documents import SourceDocument


def key(name):
    return plain_key(tidy(name))


@pytest.mark.parametrize(
    "names",
    [
        ("operating system", "operating systems", "Operating System", "Operating Systems", "operating-system"),
        ("file system", "filesystems", "file  systems"),
        ("library", "libraries", "popular libraries", "type of library"),
        ("cache", "caches"),
        ("bus", "buses"),
        ("database", "databases"),
        ("index", "indexes", "indices"),
        ("search", "searches"),
        ("process", "processes"),
        ("cookie", "cookies"),
        ("API", "APIs", "API's"),
        ("JavaScript", "Javascript", "javascript"),
        ("Apple", "Apple Inc.", "Apple, Inc."),
        ("Reed–Solomon code", "Reed-Solomon codes"),
        ("system on a chip", "systems on chips"),
        ("caf\u00e9", "cafe\u0301"),
    ],
)
def test_spellings_of_one_name_share_a_key(names):
    assert len({key(name) for name in names}) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("C", "C++", "C#", "C--", "C*"),
        ("Windows", "window"),
        ("Windows application", "window application"),
        (".NET", "NET", "net"),
        ("Ada", "ADA"),
        ("Go", "Go!", "go"),
        ("Web 2.0", "Web 20"),
        ("PDP 1 1", "PDP 11"),
        ("HTTP", "HTTPS"),
        ("graphics", "graphic"),
        ("main memory", "memory"),
        ("most significant bit", "significant bit"),
        ("simple graph", "graph"),
        ("major version", "version"),
        ("leading zero", "zero"),
    ],
)
def test_different_names_stay_apart(names):
    assert len({key(name) for name in names}) == len(names)


def test_slugs_spell_out_the_signs_that_tell_names_apart():
    slugs = [slug_of(name) for name in ("C++", "C#", ".NET", "TCP/IP", "Java (island)")]
    assert slugs == ["C_plus_plus", "C_sharp", "dot_NET", "TCP_IP", "Java_island"]


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("compress files", "compressing files"),
        ("compresses the files", "compressing files"),
        ("to run programs", "running programs"),
        ("create, view and edit images", "creating, viewing and editing images"),
        ("applies filters", "applying filters"),
        ("debug code", "debugging code"),
        ("storing data", "storing data"),
        ("ping hosts", "pinging hosts"),
        ("offer help", "offering help"),
        ("quickly apply rules", "quickly applying rules"),
        ("supply power", "supplying power"),
        ("use maps", "using maps"),
    ],
)
def test_a_purpose_reads_as_an_activity(phrase, label):
    assert as_activity(phrase) == label


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("variants of CO", "variant of CO"),
        ("LyX.", "LyX"),
        ("U.S.", "U.S."),
        ("avionics", "avionics"),
        (".properties", ".properties"),
    ],
)
def test_an_ending_goes_only_when_it_is_no_part_of_the_name(written, name):
    assert in_singular(tidy(written)) == name


def test_only_the_head_becomes_singular():
    assert in_singular("methods of sorting files") == "method of sorting files"


@pytest.mark.parametrize(
    ("text", "acronyms"),
    [
        ("It has fast random-access memory (RAM).", {"RAM": "random-access memory"}),
        ("It has two central processing units (CPUs).", {"CPU": "central processing unit"}),
        ("It reads XML (Extensible Markup Language).", {"XML": "Extensible Markup Language"}),
        ("It is an integrated development environment (IDE).", {"IDE": "integrated development environment"}),
        ("Data is stored such as in solid-state drives (SSD).", {"SSD": "solid-state drive"}),
        ("It was sold by a dealer (IBM) in Ohio (USA).", {}),
    ],
)
def test_acronyms_are_read_where_they_are_defined(text, acronyms):
    assert Glossary(SourceDocument("Thing", text)).acronyms == acronyms


def test_a_definition_does_not_end_at_an_abbreviation():
    first = "Acme Inc. Tools, by J. Smith, is a kit."
    assert first_sentence(first + " It is old.") == first


@given(st.text(st.one_of(st.sampled_from(" -()+#.'\"aAs"), st.characters(codec="utf-8")), max_size=12))
def test_any_name_has_a_key_and_a_safe_slug(name):
    slug = slug_of(name)
    assert slug and not set(slug) & set(' <>"{}|\\^`/#?\n\0')
    assert key(name) == key(f" {name} ")
