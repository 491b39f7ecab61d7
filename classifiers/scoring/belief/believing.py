"""Keeps each triple's credence in line with the collection."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from django.db import transaction
from django.db.models import QuerySet

from classifiers.scoring import starter
from classifiers.scoring.belief import added
from classifiers.scoring.belief.features import End, Statement, Subject
from classifiers.scoring.features import Features
from classifiers.scoring.maxent import MaxEnt
from relations.core.choice import workspace_core
from relations.core.concepts import Core
from relations.lib.batches import batches
from relations.lib.bulk import among, records, update_rows
from relations.models import AddedRelation, Evidence, Term, Triple
from relations.values.odds import log_odds
from relations.values.vocabulary import READ_LANES

BATCH = 3000  # terms
STEPS = 20  # to a unit of log-odds. With finer ones, each mention of a well-known term would move all its triples
READ = Evidence.objects.filter(lane__in=READ_LANES).exclude(document__excluded=True)
LINKS = READ.filter(relation="isa")


@cache
def shipped_model() -> MaxEnt:
    return MaxEnt(**starter.starter_beliefs())


def believe(terms: Collection[int]) -> set[int]:
    """For terms whose evidence or description may have changed. Marks the triples that move, and returns them."""
    core = workspace_core()
    if not core:
        return _bring_to({}, among(Triple.objects.exclude(credence=0), "subject", terms))
    moved, profiles = set[int](), _changed_profiles(terms, core)
    leading = among(READ.values_list("triple__subject", flat=True), "triple__object", profiles)
    if relations := AddedRelation.objects.in_bulk(field_name="name"):
        moved |= _believe_added(terms, relations, core)
    for batch in batches(sorted({*terms, *leading}), BATCH):
        credences = {best.triple: _credence(best, features) for best, features in described(batch, core, profiles)}
        moved |= _bring_to(credences, among(Triple.objects.exclude(relation__in=relations), "subject", batch))
    # Last, so that a run that is killed before this finds the same changes again.
    with transaction.atomic():
        update_rows(Term, ["profile"], [(profile, pk) for pk, profile in profiles.items()])
    return moved


def _believe_added(terms: Collection[int], relations: Mapping[str, AddedRelation], core: Core) -> set[int]:
    """A triple's credence depends on its subject's others, so each subject is done whole."""
    triples, moved = Triple.objects.filter(relation__in=relations), set[int]()
    evidence = Evidence.objects.filter(lane__in=relations).exclude(document__excluded=True)
    subjects = {
        pk for side in ("subject", "object") for pk in among(triples, side, terms).values_list("subject", flat=True)
    }
    for batch in batches(sorted(subjects), BATCH):
        said = list(records(added.Statement, among(evidence, "triple__subject", batch)))
        objects, witnesses = {each.triple__object for each in said}, defaultdict(set)
        sure = among(evidence.filter(starter_score__gte=added.SURE_WITNESS, doubt=""), "triple__object", objects)
        for relation, object, subject in sure.values_list("relation", "triple__object", "triple__subject"):
            witnesses[relation, object].add(subject)
        kinds = {end.term.pk: end.kinds for end in _subjects({*batch, *objects}, LINKS, core)}
        moved |= _bring_to(added.credences(said, kinds, witnesses, relations, core), among(triples, "subject", batch))
    return moved


def _bring_to(due: Mapping[int, float], triples: QuerySet[Triple]) -> set[int]:
    """Those that `due` lacks go to zero. Returns those that moved."""
    stored = triples.values_list("pk", "credence")
    return _store({pk: due.get(pk, 0) for pk, credence in stored if credence != due.get(pk, 0)})


def _credence(best: Statement, features: Features) -> float:
    shift = shipped_model().log_odds(best.relation, features) - log_odds(best.starter_score)
    return round(shift * STEPS) / STEPS


def described(
    subjects: Collection[int], core: Core, new_profiles: Mapping[int, str]
) -> Iterator[tuple[Statement, Features]]:
    """The best statement and the features of each triple that starts at one of these terms."""
    loaded = _subjects(subjects, READ, core)
    objects = {some[0].triple__object for subject in loaded for some in subject.triples.values()}
    profiles = dict(among(Term.objects.exclude(profile="").values_list("pk", "profile"), "pk", objects))
    profiles |= {pk: new_profiles[pk] for pk in objects & new_profiles.keys()}
    profiles |= {each.term.pk: each.profile for each in _subjects(objects - profiles.keys(), LINKS, core)}
    for subject in loaded:
        for triple, (best, *_) in subject.triples.items():
            yield best, subject.features(triple, profiles[best.triple__object])


def reasons_for(triple: Triple) -> dict[str, float]:
    """How far each group of features moved its log-odds. Empty where nothing but its sentence scored it."""
    found = described([triple.subject_id], workspace_core(), {}) if triple.credence else ()
    judged = (shipped_model().judge(triple.relation, features) for best, features in found if best.triple == triple.pk)
    return next(judged, (0, {}))[1]


def _changed_profiles(terms: Collection[int], core: Core) -> dict[int, str]:
    subjects = (each for batch in batches(terms, BATCH) for each in _subjects(batch, LINKS, core))
    return {each.term.pk: each.profile for each in subjects if each.profile != each.term.profile}


def _subjects(terms: Collection[int], evidence: QuerySet[Evidence], core: Core) -> list[Subject]:
    said = defaultdict(list)
    for statement in records(Statement, among(evidence, "triple__subject", terms)):
        said[statement.triple__subject].append(statement)
    return [Subject(term, said[term.pk], core) for term in records(End, among(Term.objects.all(), "pk", terms))]


def _store(credences: dict[int, float]) -> set[int]:
    with transaction.atomic():
        update_rows(Triple, ["credence", "outdated"], [(credence, True, pk) for pk, credence in credences.items()])
    return set(credences)
