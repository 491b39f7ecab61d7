import pytest

from ontology_builder.services.settling import settle
from relations.language.spelling import slug_of
from relations.models import Term
from relations.ontology.suggestions import suggested_merges
from relations.terms import lookup
from relations.terms.names import add_names
from relations.values.documents import SourceRedirect
from review.decisions import votes
from tests.support.pages import store_pages
from tests.support.terms import build, store, term_of, triple

pytestmark = pytest.mark.django_db

LANGUAGE = "Java (programming language)"


def store_javas():
    store(LANGUAGE, "Java is a programming language with classes.", ("Java", "isa", "a programming language"))
    store("Java", "Java is a volcanic island of Indonesia.", ("Java", "isa", "an island"))


def test_homonyms_are_told_apart_by_their_pages():
    store_javas()
    store("Maven", "Maven builds programming projects. Java is a language.", ("Java", "isa", "a language"))
    build("Bali", "Bali lies in Indonesia, near Java, a volcanic island.", ("Java", "isa", "a volcanic island"))
    assert term_of("Maven", "Java") == term_of(LANGUAGE, "Java") == Term.objects.get(label=LANGUAGE)
    assert term_of("Bali", "Java") == term_of("Java", "Java") == Term.objects.get(label="Java")


def test_a_name_from_another_field_is_only_suggested_for_merging():
    store(LANGUAGE, "Java is a programming language.", ("Java", "isa", "a programming language"))
    build("Bali", "Bali lies near Java, an island.", ("Java", "isa", "an island"))
    assert [(each.loser.label, each.winner.label) for each in suggested_merges()] == [("Java", LANGUAGE)]


def test_a_link_says_which_page_is_meant_though_it_is_not_stored():
    build("Maven", "Maven needs Java.", ("Java", "isa", "a language"), links={"Java": LANGUAGE})
    term = term_of("Maven", "Java")
    assert (term.label, term.url) == (LANGUAGE, "https://en.wikipedia.org/wiki/Java_(programming_language)")
    build(LANGUAGE, "Java is a programming language. It is old.", ("Java", "isa", "a programming language"))
    later = term_of(LANGUAGE, "Java")
    assert (later.pk, later.slug, later.definition) == (term.pk, term.slug, "Java is a programming language.")


def test_a_link_to_a_related_page_merges_nothing():
    build("Tux", "Tux stands for Linux.", ("Linux", "isa", "a kernel"), links={"Linux": "History of Linux"})
    assert (term_of("Tux", "Linux").label, term_of("Tux", "Linux").title) == ("Linux", "")


def test_bold_names_and_redirects_lead_to_the_page():
    store_pages([SourceRedirect("Pgsql", "PostgreSQL")])
    text = "PostgreSQL, or Postgres, is a relational database."
    store("PostgreSQL", text, ("PostgreSQL", "isa", "a database"), bold=["PostgreSQL", "Postgres"])
    store("PostGIS", "PostGIS extends Postgres, a relational database.", ("Postgres", "provides", "maps"))
    build("Psql", "Psql talks to Pgsql.", ("Pgsql", "provides", "a shell"))
    term = term_of("PostgreSQL", "PostgreSQL")
    assert term_of("PostGIS", "Postgres") == term_of("Psql", "Pgsql") == term
    assert term.aliases == ["Pgsql", "Postgres"]


def test_one_acronym_with_two_meanings_is_two_terms():
    store("Bank", "A bank has an automated teller machine (ATM) for cash.", ("an ATM", "provides", "cash"))
    store("Cell", "Networks use Asynchronous Transfer Mode (ATM) cells.", ("ATM", "provides", "switching"))
    store("Card", "A card gets cash from the teller machine.", ("an ATM", "provides", "receipts"))
    build("Quiz", "Nobody knows.", ("ATM", "isa", "an acronym"))
    labels = [term_of(page, "ATM").label for page in ("Bank", "Cell", "Card", "Quiz")]
    assert labels == ["automated teller machine", "Asynchronous Transfer Mode", "automated teller machine", "ATM"]


def test_an_acronym_of_a_pages_title_means_that_page():
    store("Flood", "A denial of service (DOS) stops a disk system.", ("DOS", "isa", "an attack"))
    build("Disk operating system", "A disk operating system boots. A DOS is small.", ("a DOS", "provides", "files"))
    assert term_of("Disk operating system", "DOS").label == "disk operating system"


def test_a_named_protocol_is_not_every_protocol_so_described():
    store("File Transfer Protocol", "The File Transfer Protocol is old.", ("File Transfer Protocol", "isa", "a norm"))
    build("Kermit", "Kermit is a file transfer protocol.", ("Kermit", "isa", "a file transfer protocol"))
    kinds = dict(Term.objects.filter(label__iexact="file transfer protocol").values_list("label", "kind"))
    assert kinds == {"File Transfer Protocol": "individual", "file transfer protocol": "class"}


def test_a_later_page_keeps_the_iri_of_a_name_and_takes_its_acronym():
    name = "File Transfer Protocol"
    build("Wget", f"Wget fetches files by the {name} (FTP).", (name, "usedFor", "transfers"))
    store(name, f"The {name} moves files between servers.", (name, "isa", "a norm"))
    build("Curl", "Curl fetches files from FTP servers.", ("FTP", "provides", "listings"))
    assert {term_of("Wget", name).slug, term_of(name, name).slug, term_of("Curl", "FTP").slug} == {slug_of(name)}


def test_a_redirect_follows_a_page_that_comes_later():
    store_pages([SourceRedirect("Compiling program", "Compiler")])
    build("Notes", "Notes.", ("a compiling program", "provides", "warnings"))
    build("Compiler", "A compiler is a program.", ("a compiler", "isa", "a program"))
    assert term_of("Notes", "compiling program") == term_of("Compiler", "compiler")


def test_a_capital_that_starts_a_sentence_makes_no_name():
    store("Compiler", "A compiler is a program.", ("a compiler", "isa", "a program"))
    build("Parsing", "Compilers parse. Most compilers optimise.", ("Compilers", "provides", "warnings"))
    assert term_of("Parsing", "Compilers").label == "compiler"


def test_a_later_page_gathers_earlier_mentions():
    build("Maven", "Maven builds programming projects in Java.", ("Java", "provides", "classes"))
    build(LANGUAGE, "Java is a programming language.", ("Java", "isa", "a programming language"))
    assert term_of("Maven", "Java").label == LANGUAGE
    assert triple("Java", "provides", "class").status == "auto_rejected"


def test_a_later_page_leaves_a_judged_term_its_iri(annotator):
    build("Maven", "Maven builds programming projects in Java.", ("Java", "provides", "classes", 0.5))
    votes.cast(annotator, triple("Java", "provides", "class"), "accept")
    build(LANGUAGE, "Java is a programming language.", ("Java", "isa", "a programming language"))
    assert term_of("Maven", "Java").slug == "Java"


def test_a_page_joins_the_imported_term_of_its_name():
    python = lookup.term_named("Python")
    Term.objects.filter(pk=python.pk).update(definition="A language.", edited=["label", "definition"])
    add_names([(python, "Python")])
    store("Python (missile)", "Python is a missile.", ("Python", "isa", "a missile"))
    build("Python (programming language)", "Python is a language.", ("Python", "isa", "a language"))
    assert term_of("Python (programming language)", "Python") == python != term_of("Python (missile)", "Python")


@pytest.mark.parametrize(
    ("words", "label", "kind"),
    [
        ("Linux", "Linux", "individual"),
        ("SHA-1", "SHA-1", "individual"),
        ("grep", "grep", "individual"),
        ("Google Maps", "Google Maps", "individual"),
        ("the Linux kernel", "Linux kernel", "individual"),
        ("a Linux distribution", "Linux distribution", "class"),
        ("an ORM", "ORM", "class"),
        ("TPUs", "TPU", "class"),
        ("compilers", "compiler", "class"),
        ("machine learning", "machine learning", "class"),
    ],
)
def test_class_or_individual(words, label, kind):
    build("Notes", "Some notes.", (words, "isa", "a technology"))
    assert Term.objects.get(label=label).kind == kind


def test_a_build_keeps_the_kind_that_a_person_set():
    build("Notes", "Some notes.", ("Unix", "isa", "a technology"))
    Term.objects.filter(label="Unix").update(kind="class", edited=["kind"])
    build("Unix", "Unix is an operating system.", ("Unix", "isa", "an operating system"))
    assert Term.objects.get(label="Unix").kind == "class"


def test_wordings_of_a_purpose_are_one_term():
    store("Zip", "Zip.", ("Zip", "usedFor", "to compress files"))
    build("Rar", "Rar.", ("Rar", "usedFor", "to compresses a file"))
    assert list(Term.objects.filter(is_purpose=True).values_list("label", flat=True)) == ["compressing file"]
    assert lookup.find_triple("Zip", "usedFor", "compress files") == triple("Zip", "usedFor", "compressing file")


def test_looking_a_name_up_makes_nothing():
    store_javas()
    settle()
    before = Term.objects.count()
    assert lookup.find_term("Programming Languages").label == "programming language"
    assert lookup.find_triple("Java", "isa", "programming language").subject.label == LANGUAGE
    assert lookup.find_term("Cobol") is lookup.find_term(" ") is lookup.find_triple("Java", "isa", "drink") is None
    assert Term.objects.count() == before


def test_a_name_typed_with_a_qualifier_is_its_own_term():
    assert lookup.term_named("Mercury (planet)") != lookup.term_named("Mercury (element)")
