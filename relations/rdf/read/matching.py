"""Finds or makes the term for each of an outside ontology's. Two of its IRIs never share one."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from relations.core.choice import workspace_core
from relations.core.recognising import differ_in_kind
from relations.language.spelling import LONGEST_KEY, PRAISE, in_singular, is_ordinary, plain_key
from relations.lib.bulk import among
from relations.models import Evidence, Origin, Term
from relations.rdf.read.contents import OutsideOntology, OutsideTerm
from relations.rdf.read.layer import cover
from relations.terms.labels import LIKELY
from relations.terms.lookup import terms_found, terms_named
from relations.terms.names import add_names
from relations.terms.senses import Sense, Use
from relations.terms.storing import find_terms, make_terms, surviving

STATED_LINKS = Evidence.objects.filter(relation="isa", origin=Origin.TEXT, starter_score__gte=LIKELY).values_list(
    "triple__subject", "object_text"
)

Names = dict[str, list[str]]  # by IRI, the surest first


def telling_names(ontology: OutsideOntology) -> Names:
    """The names by which each term is known in a text. A name that two terms share tells nothing."""
    labels = [term.label for term in ontology.terms if term.kind != "individual"]
    capitalises = 2 * sum(label[0].islower() for label in labels) < len(labels)
    parents = {parent for _, relation, parent in ontology.facts if relation == "isa"}
    own = {term.iri: _spellings(term, capitalises, term.iri in parents) for term in ontology.terms}
    labelled = Counter(key for names in own.values() for key in set(map(plain_key, names)))
    aliased = Counter(key for term in ontology.terms for key in set(map(plain_key, term.aliases)))
    names = {}
    for term in ontology.terms:
        sure = [name for name in own[term.iri] if labelled[plain_key(name)] == 1]
        sure += [name for name in term.aliases if aliased[key := plain_key(name)] == 1 and key not in labelled]
        # Looked up, "simple type" would lose its first word and be taken for "type".
        names[term.iri] = [name for name in sure if len(name) <= LONGEST_KEY and not PRAISE.match(name)]
    return names


def of_the_same_kind(names: Names, ontology: OutsideOntology) -> Names:
    """Without the synonyms that pages use for another kind of thing: a "MATLAB script" is not the language MATLAB."""
    core, labels = workspace_core(), {term.iri: term.label for term in ontology.terms}
    synonyms = {name: term.iri for term in ontology.terms for name in names[term.iri] if name in term.aliases}
    found, theirs = terms_found(synonyms), defaultdict[str, list[str]](list)
    for child, relation, parent in ontology.facts:
        theirs[child] += [labels[parent]] if relation == "isa" else []
    ours = defaultdict(list)
    for term, wording in among(STATED_LINKS, "triple__subject", found.values()):
        ours[term].append(wording)
    other = {name for name, pk in found.items() if differ_in_kind(ours[pk], theirs[synonyms[name]], core)}
    return {iri: [name for name in some if name not in other] for iri, some in names.items()}


def _spellings(term: OutsideTerm, capitalises: bool, is_parent: bool) -> list[str]:
    """Where every class has a capital, "Compiler" is a text's "compiler". "Windows" is still no "window"."""
    label = term.label
    if one := _singular_of(term):
        return [one, label]
    is_word = capitalises and term.kind != "individual" and label.isalpha() and label.istitle() and is_ordinary(label)
    return [label.lower(), label] if is_word and (is_parent or in_singular(label) == label) else [label]


def _singular_of(term: OutsideTerm) -> str:
    """A thesaurus names its concepts in the plural. Empty for any other label."""
    one = in_singular(term.label.lower())
    return one if not term.kind and term.label[1:].islower() and one != term.label.lower() else ""


def adopt(terms: Sequence[OutsideTerm], names: Names) -> dict[str, int]:
    """Gives terms their imported IRIs, labels, kinds and definitions. Returns their ids by IRI."""
    earlier = dict(among(Term.objects.values_list("imported_iri", "pk"), "imported_iri", [each.iri for each in terms]))
    found = terms_found([name for term in terms for name in names[term.iri]])
    ids = earlier | _claim([term for term in terms if term.iri not in earlier], names, found)
    stored = {term.pk: term for term in among(Term.objects.all(), "pk", ids.values())}
    cover([(stored[ids[term.iri]], term) for term in terms])
    # A name that already means another term keeps that meaning. One with a qualifier would be stored without it.
    given_names = (
        (stored[ids[term.iri]], name)
        for term in terms
        for name in names[term.iri]
        if found.get(name, ids[term.iri]) == ids[term.iri] and "(" not in name
    )
    add_names(given_names, imported=True)
    return {iri: surviving(pk) if stored[pk].merged_into_id else pk for iri, pk in ids.items()}


def _claim(terms: list[OutsideTerm], names: Names, found: dict[str, int]) -> dict[str, int]:
    unknown = [names[term.iri][0] for term in terms if names[term.iri] and not found.keys() & names[term.iri]]
    by_name = found | terms_named(unknown)
    taken = set(among(Term.objects.exclude(imported_iri="").values_list("pk", flat=True), "pk", by_name.values()))
    ids = {}
    for term in terms:
        first = next((by_name[name] for name in names[term.iri] if name in by_name), None)
        if first is not None and first not in taken:
            ids[term.iri] = first
            taken.add(first)
    return ids | _set_apart([term for term in terms if term.iri not in ids])


def _set_apart(terms: list[OutsideTerm]) -> dict[str, int]:
    """Terms that no mention leads to, until an admin merges another into them."""
    by_key = {f"|{hashlib.sha256(term.iri.encode()).hexdigest()}": term for term in terms}
    ids = find_terms(by_key)
    uses = {
        key: Use(it.label, determiner="a" if _singular_of(it) else "") for key, it in by_key.items() if key not in ids
    }
    ids |= make_terms({key: [(Sense(key, use.text), use)] for key, use in uses.items()})
    return {term.iri: ids[key] for key, term in by_key.items()}
