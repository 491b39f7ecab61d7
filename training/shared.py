"""Rebuilds the weights that score added relations: `python -m training.shared SHARED`.

They are learnt from the matches of the four built-in relations' patterns, and from no label of any other relation.
"""

import argparse
from pathlib import Path
from statistics import fmean

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from classifiers.scoring import starter
from classifiers.scoring.added import ANY_RELATION, shared_features
from classifiers.scoring.features import Features
from classifiers.scoring.maxent import MaxEnt
from training.gold import load_gold, load_scorer
from training.maxent.corpus import parsed_pages
from training.maxent.examples import label_page
from training.maxent.fitting import TEXT_STRENGTH, flatten, save

CONTROL = 5  # the size of a pattern's own feature, which spares it most of the penalty


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.shared", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with gold/")
    shared = parser.parse_args().shared
    pages, scorer = load_gold(shared), load_scorer(shared)
    matches = []
    for parsed, page in zip(parsed_pages(pages, "", "Gold"), pages, strict=True):
        proposed = label_page(parsed, page, None, scorer)
        for candidate, example in zip(proposed.candidates, proposed.examples, strict=True):
            if example.label is not None:
                pattern = f"{candidate.relation} {candidate.matches[0].pattern.text}"
                matches.append((shared_features(parsed, candidate), pattern, example.label))
    save(fit(matches), starter.SHARED)
    print(f"Learnt from {len(matches):,} matches.")


def fit(matches: list[tuple[Features, str, int]]) -> MaxEnt:
    """Each pattern's own precision is fitted and then left out. A typical match of an unknown one gets even odds."""
    rows, vectorizer = [flatten(features, features) for features, _, _ in matches], DictVectorizer()
    table = vectorizer.fit_transform(
        row | {pattern: CONTROL} for row, (_, pattern, _) in zip(rows, matches, strict=True)
    )
    fitted = LogisticRegression(C=TEXT_STRENGTH, max_iter=1000).fit(table, [label for _, _, label in matches])
    weights = {name: float(fitted.coef_[0, vectorizer.vocabulary_[name]]) for row in rows for name in row}
    model = MaxEnt({ANY_RELATION: weights}, {}, {})
    shares = [model.shares(ANY_RELATION, features) for features, _, _ in matches]
    model.typical[ANY_RELATION] = {group: fmean(each[group] for each in shares) for group in shares[0]}
    model.intercepts[ANY_RELATION] = -sum(model.typical[ANY_RELATION].values())
    return model


if __name__ == "__main__":
    main()
