"""The papers' experiments. Every figure is on the gold pages, from models that did not train on the page scored."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

import numpy as np

from classifiers.scoring import starter
from classifiers.scoring.features import PROPOSER_GROUPS, TEXT_GROUPS
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.statistics.calibration import Floats
from classifiers.statistics.report import Report, Table, confidence_plots, confidence_table, plot
from relations.language.spelling import name_key
from relations.values.vocabulary import RELATIONS
from training.experiments.graph import CommunityGraph
from training.experiments.learners import LEARNERS, learner_scores
from training.gold import load_scorer
from training.maxent.corpus import examples_of, extra_pages, gold_pages
from training.maxent.examples import Example, ProposedPage, label_page
from training.maxent.fitting import NO_TEXT_MODEL, fit_combined, fit_text_model, out_of_fold_scores, scores_of
from training.maxent.measures import Tally, required_facts
from training.maxent.starter_thresholds import relation_thresholds

WCP, RELATEDNESS = ("word", "context", "pos"), ("pattern", "wordnet")
FIRST_PAPERS_SETS = {
    "word": WCP[:1],
    "word, context": WCP[:2],
    "word, context, POS (wcp)": WCP,
    "wcp + syntax": (*WCP, "syntax"),
    "wcp + dependency": (*WCP, "dependency"),
    "wcp + relatedness": (*WCP, *RELATEDNESS),
    "all text groups": TEXT_GROUPS,
}
SECOND_PAPERS_SETS = {
    "voting, with each proposer's score": (),
    "+ linguistic": ("linguistic",),
    "+ graph": ("graph",),
    "+ linguistic + graph": ("linguistic", "graph"),
}
HELD_OUT_CATEGORIES = 2  # as in the first paper


class Experiments:
    def __init__(self, shared: Path, parser_model: str, say: Callable[[str], None]) -> None:
        self.shared, self.say = shared, say
        self.knowledge = Knowledge(**starter.starter_knowledge())
        self.gold_pages, self.extra_pages = gold_pages(shared, parser_model), extra_pages(shared, parser_model)
        self.labelled = [page.labelled for page in self.gold_pages]
        self.gold, self.extra = (examples_of(pages, self.knowledge) for pages in (self.gold_pages, self.extra_pages))
        _add_graph_features(self.gold, self.extra)
        self.text_model = fit_text_model(self.extra, TEXT_GROUPS)
        self.scores = out_of_fold_scores(self.gold, self.text_model)
        self.curves: dict[str, tuple[Floats, Floats]] = {}

    def report(self) -> Report:
        steps = (self.first_paper, self.second_paper, self.ablations, self.learners, self.by_relation, self.categories)
        tables = [step() for step in steps]
        judged = {name: _judged(self.gold, self.scores, name) for name in ("all", *RELATIONS)}
        tables.append(confidence_table(judged, "Every candidate but the debatable ones, before the floor."))
        return Report(
            tables, {"precision-recall.png": plot(self.curves, "Recall", "Precision"), **confidence_plots(judged)}
        )

    def first_paper(self) -> Table:
        scorer = load_scorer(self.shared)

        def patterns_alone(pages: Sequence[ProposedPage]) -> list[Example]:
            return examples_of([label_page(page.parsed, page.labelled, None, scorer) for page in pages], self.knowledge)

        training, test = patterns_alone(self.extra_pages), patterns_alone(self.gold_pages)
        plain_training, plain_test = ([each for each in rows if not each.resolved] for rows in (training, test))
        recipe = fit_text_model(plain_training, (*WCP, *RELATEDNESS))
        rows = [self._row("The first paper's recipe", plain_test, scores_of(recipe, plain_test), draw=True)]
        for name, groups in FIRST_PAPERS_SETS.items():
            rows.append(self._row(name, test, scores_of(fit_text_model(training, groups), test)))
        note = "The patterns alone. The recipe is wcp + relatedness; unlike the other rows, it resolves no pronoun."
        return Table("The first paper's features", note, rows)

    def second_paper(self) -> Table:
        rows = [
            self._row(name, self.gold, out_of_fold_scores(self.gold, NO_TEXT_MODEL, (*PROPOSER_GROUPS, *groups)))
            for name, groups in SECOND_PAPERS_SETS.items()
        ]
        return Table("The second paper's features", "Both proposers, without the first paper's features.", rows)

    def ablations(self) -> Table:
        rows = [self._row("The default model", self.gold, self.scores, draw=True)]
        for group in (*TEXT_GROUPS, *PROPOSER_GROUPS):
            text_groups, others = (set(groups) - {group} for groups in (TEXT_GROUPS, PROPOSER_GROUPS))
            text_model = fit_text_model(self.extra, sorted(text_groups)) if group in TEXT_GROUPS else self.text_model
            rows.append(
                self._row(f"without {group}", self.gold, out_of_fold_scores(self.gold, text_model, sorted(others)))
            )
        with_graph = out_of_fold_scores(self.gold, self.text_model, (*PROPOSER_GROUPS, "graph"))
        rows.append(self._row("with graph", self.gold, with_graph))
        return Table("Feature groups of the default model", "The candidates are the same in every row.", rows)

    def learners(self) -> Table:
        rows = [self._row("MaxEnt", self.gold, self.scores)]
        rows += [self._row(name, self.gold, learner_scores(name, self.gold, self.text_model)) for name in LEARNERS]
        return Table("Classifiers", "Each combines the proposers' features with the text model's score.", rows)

    def by_relation(self) -> Table:
        thresholds, rows = starter.starter_thresholds(with_core=False), []
        for relation in (None, *RELATIONS):
            chosen = [at for at, each in enumerate(self.gold) if relation in (None, each.relation)]
            examples, required = [self.gold[at] for at in chosen], required_facts(self.labelled, relation)
            figures = Tally.of(examples, self.scores[chosen], required).figures()
            gated = _gated(examples, self.scores[chosen], thresholds, required)
            rows.append(
                {"": relation or "all", **{name: figures[name] for name in ("best F1", "recall at 90%")}, **gated}
            )
        return Table("By relation", "The shipped thresholds were chosen on these same scores.", rows)

    def categories(self) -> Table:
        members = _category_members(self.shared)
        titles = {page["title"] for page in self.labelled}
        sizes = Counter({name: len(pages & titles) for name, pages in sorted(members.items())})
        rows = [self._held_out(name, members[name]) for name, _ in sizes.most_common(HELD_OUT_CATEGORIES)]
        note = "The MaxEnt and its thresholds saw no page of the category. The tagger saw other pages of it."
        return Table("Held-out categories", note, rows)

    def _held_out(self, name: str, titles: Collection[str]) -> dict[str, object]:
        self.say(name)
        text_model = fit_text_model([each for each in self.extra if each.page not in titles], TEXT_GROUPS)
        training, test = ([each for each in self.gold if (each.page in titles) == wanted] for wanted in (False, True))
        known, new = (required_facts([p for p in self.labelled if (p["title"] in titles) == w]) for w in (False, True))
        thresholds = relation_thresholds(training, out_of_fold_scores(training, text_model), known)
        scores = scores_of(fit_combined(training, text_model), test)
        best_f1 = Tally.of(test, scores, new).figures()["best F1"]
        return {"": name, "pages": len(new), "best F1": best_f1, **_gated(test, scores, thresholds, new)}

    def _row(self, name: str, examples: Sequence[Example], scores: Floats, draw: bool = False) -> dict[str, object]:
        self.say(name)
        tally = Tally.of(examples, scores, required_facts(self.labelled))
        if draw:
            precision, recall = (samples[0] for samples in tally.curves())
            self.curves[name] = recall[recall > 0], precision[recall > 0]
        figures, (judged_scores, labels) = tally.figures(), _judged(examples, scores, "all")
        accuracy = float(((judged_scores >= 0.5) == labels).mean())
        return {
            "": name,
            "best F1": figures["best F1"],
            "recall at 90%": figures["recall at 90%"],
            "accuracy": accuracy,
        }


def _judged(examples: Sequence[Example], scores: Floats, relation: str) -> tuple[Floats, Floats]:
    chosen = [at for at, each in enumerate(examples) if each.teaches and relation in ("all", each.relation)]
    return scores[chosen], np.array([examples[at].label for at in chosen], dtype=float)


def _gated(
    examples: Sequence[Example], scores: Floats, thresholds: Mapping[str, float | None], required: Mapping[str, int]
) -> dict[str, object]:
    passing = [
        each
        for each, score in zip(examples, scores, strict=True)
        if not each.doubt and score >= (thresholds.get(each.relation) or np.inf)
    ]
    figures = Tally.of_all(passing, required).figures()
    return {"auto-accepted precision": figures["precision"], "auto-accepted recall": figures["recall"]}


def _add_graph_features(gold: Sequence[Example], extra: Sequence[Example]) -> None:
    sentences: dict[tuple[str, int], set[str]] = defaultdict(set)
    for each in (*gold, *extra):
        sentences[each.page, each.sentence] |= {name_key(each.subject), name_key(each.object)}
    rows = CommunityGraph(sentences.values()).features(
        [(name_key(each.subject), name_key(each.object)) for each in gold]
    )
    for example, row in zip(gold, rows, strict=True):
        example.features["graph"] = row


def _category_members(shared: Path) -> dict[str, set[str]]:
    members = defaultdict(set)
    with (shared / "wikipedia" / "leads.jsonl").open(encoding="utf-8") as lines:
        for page in map(json.loads, lines):
            for name in page.get("categories", ()):
                members[name].add(page["title"])
    return members
