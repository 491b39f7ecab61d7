"""`python -m training.belief SHARED STEP`, in a workspace of its own.

`build` makes that workspace, `sample` prints the triples to label, and `fit` writes the model and its thresholds.
"""

import csv
import json
import sys
from collections import Counter
from pathlib import Path

import training.with_django  # noqa: F401
from relations.terms.labels import LIKELY
from training.maxent.starter_thresholds import reject_threshold

# isort: split
from classifiers.scoring import starter
from relations.models import Triple
from relations.terms.ranking import best_first
from relations.values.vocabulary import RELATIONS
from training.belief import fitting
from training.belief.sampling import draw
from training.belief.workspace import build
from training.gold import load_gold, load_scorer
from training.maxent.examples import Example
from training.maxent.fitting import save
from training.maxent.measures import Tally, required_facts
from training.maxent.starter_thresholds import relation_thresholds


def sample(shared: Path) -> None:
    drawn = draw([page["title"] for page in load_gold(shared)])
    evidence = best_first(drawn)
    for pk, relation in Triple.objects.filter(pk__in=drawn).values_list("pk", "relation"):
        best = next(each for each in evidence[pk] if each.document)
        claim = best.subject_text, relation, best.object_text
        csv.writer(sys.stdout).writerow((drawn[pk], best.document__title, *claim, best.sentence))


def fit(shared: Path) -> None:
    gold, triples, rows = load_gold(shared), fitting.triples_by_words(), fitting.all_rows()
    held_out, verdicts = {page["title"]: page["triples"] for page in gold}, fitting.labels(triples)
    scores = fitting.out_of_fold(rows, verdicts, held_out)
    kept_back = set(Triple.objects.exclude(doubt="", hold="").values_list("pk", flat=True))
    # As in an export, a triple has one row for each page that states it.
    stated = {(words[0], pk): words for words, pk in triples.items() if words[0] in held_out and pk not in kept_back}
    examples = [Example(page, 0, s, relation, o, (), False, "") for page, s, relation, o in stated.values()]
    load_scorer(shared).label([vars(each) for each in examples], held_out)
    lowest = relation_thresholds(examples, [scores[pk] for _, pk in stated], required_facts(gold))
    # A triple that is accepted but not likely takes a second round of placing.
    thresholds = {relation: max(score or 1, LIKELY) for relation, score in lowest.items()}

    save(fitting.fit([(rows[pk], verdict) for pk, verdict in verdicts.items()], held_out), starter.BELIEFS)
    floor = reject_threshold(Tally.of(examples, [scores[pk] for _, pk in stated], required_facts(gold)))
    chosen = {"triples": thresholds, "reject": starter.all_thresholds()["reject"] | dict.fromkeys(RELATIONS, floor)}
    starter.THRESHOLDS.write_text(json.dumps(starter.all_thresholds() | chosen, indent=2) + "\n")

    accepted = {pk for pk in rows.keys() - kept_back if scores[pk] >= thresholds[rows[pk].relation]}
    print("Thresholds:", chosen)
    for relation in None, *RELATIONS:
        some = [
            it
            for it, (_, pk) in zip(examples, stated, strict=True)
            if pk in accepted and relation in (None, it.relation)
        ]
        figures = Tally.of_all(some, required_facts(gold, relation)).figures()
        judged = Counter(verdicts[pk] for pk in accepted & verdicts.keys() if relation in (None, rows[pk].relation))
        print(f"{relation or 'all'}: precision {figures['precision']}, recall {figures['recall']}; {dict(judged)}")


if __name__ == "__main__":
    {"build": build, "sample": sample, "fit": fit}[sys.argv[2]](Path(sys.argv[1]))
