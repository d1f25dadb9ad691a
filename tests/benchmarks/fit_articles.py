"""Fits the weights of a passage's score, and tries them on shops that they were not fitted to."""

from pathlib import Path

import numpy as np

from handrail.desk.config.knowledge import KnowledgeSettings
from handrail.desk.stores import find_store
from handrail.dialogue.questions import NONE
from handrail.measuring.cases import read_cases
from handrail.reading.articles.library import Library
from handrail.reading.articles.signals import Signals

TUNING = Path(__file__).parents[1] / "measuring/questions/tuning"


def questions():
    """For each: its shop, whether it has an answer, and its shortlist's signals and truth."""
    for file in sorted(TUNING.glob("*.csv")):
        own = file.with_suffix("")
        index = Library(own if own.is_dir() else find_store(file.stem) / "articles").prepare()
        for case in read_cases(file):
            found = index.read(case.text, ("folder",))
            right = [f"{article.name}#{each.anchor}" == case.label for _, article, each in found]
            yield file.stem, case.label != NONE, [(*signals, 1) for signals, *_ in found], right


def chances(signals, weights):
    return 1 / (1 + np.exp(-signals @ weights))


def fit(signals, right):
    """Logistic regression by Newton's method, with a ridge in each signal's own scale."""
    rows, truth = signals.reshape(-1, signals.shape[-1]), right.ravel()
    ridge, weights = np.diag(rows.var(axis=0)), np.zeros(rows.shape[1])
    for _ in range(20):
        chance = chances(rows, weights)
        slope = rows.T @ (chance - truth) + ridge @ weights
        weights -= np.linalg.solve((rows.T * chance * (1 - chance)) @ rows + ridge, slope)
    return weights


def main():
    shops, answerable, signals, right = map(np.array, zip(*questions(), strict=True))
    *weights, bias = fit(signals, right).round(2).tolist()
    print(f"WEIGHTS = {Signals(*weights)}\nBIAS = {bias}\n")
    scores = np.zeros(right.shape)
    for shop in set(shops):
        own = shops == shop
        scores[own] = chances(signals[own], fit(signals[~own], right[~own]))
    first = right[np.arange(len(right)), scores.argmax(axis=1)]

    def report(name, among, minimum):
        quoted = scores.max(axis=1) >= minimum
        some, none = among & answerable, among & ~answerable
        print(
            f"{name:10} at {minimum:.2f}: right {(quoted & first)[some].sum()} of {some.sum()},",
            f"another {(quoted & ~first)[some].sum()};",
            f"unanswerable quoted {quoted[none].sum()} of {none.sum()}",
        )

    for shop in sorted(set(shops)):
        report(shop, shops == shop, KnowledgeSettings().minimum_score)
    for minimum in (0, 0.3, 0.4, 0.5, 0.55, 0.6, 0.7, 0.8):
        report("all", np.ones_like(answerable), minimum)


if __name__ == "__main__":
    main()
