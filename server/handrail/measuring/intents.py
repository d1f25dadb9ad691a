"""Measures how opening messages are sorted into intents."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.questions import NONE
from handrail.dialogue.readings import Outcome
from handrail.dialogue.view import View
from handrail.measuring.asking import over_cases, readings_of, say
from handrail.measuring.cases import Case, Prediction, curve, mistakes, read_cases
from handrail.measuring.report import Figure, Report
from handrail.service.intents import Intent
from handrail.service.problems import DefinitionError, Problem, unknown


def with_examples(store: Store, file: Path) -> Store:
    """The store's reader and gates, with the file's intents in place of its own."""
    examples: dict[str, list[Case]] = {}
    for example in read_cases(file):
        if example.label != NONE:
            examples.setdefault(example.label, []).append(example)
    if not examples:
        raise DefinitionError([Problem(str(file), "no row has a label", "Label the examples.")])
    intents = [
        Intent(
            group[0].spelled,
            name.replace("_", " "),
            description=name.replace("_", " "),
            examples=[example.text for example in group],
            procedure=(),
        )
        for name, group in examples.items()
    ]
    by_name = {intent.name: intent for intent in intents}
    return replace(store, service=replace(store.service, intents=by_name, slots={}))


def unknown_labels(store: Store, cases: Sequence[Case]) -> Iterator[Problem]:
    """Each at its first case. No answer to such a case can be right."""
    known = {name.casefold() for name in store.service.intents}
    first = {case.label: case for case in reversed(cases) if case.label not in {NONE, *known}}
    for label, case in reversed(first.items()):
        yield unknown(case.place, "intent", label, known)


def predict(store: Store, cases: Sequence[Case]) -> list[Prediction]:
    store.prepare_reader()
    return over_cases(cases, partial(_predict, store))


async def _predict(store: Store, case: Case) -> Prediction:
    events = await say(store, View(), case.text)
    whole, *_ = readings = readings_of("intent", events)
    if started := next((each for each in events if isinstance(each, e.RequestStarted)), None):
        # One clause may be clear where the whole message is not.
        deciding = next(reading for reading in readings if reading.picked == started.intent)
        return Prediction(case, started.intent, deciding.confidence, "act")
    # A sure reading is passed over when the chat goes to a person first.
    outcome: Outcome = "unsure" if whole.outcome == "unsure" else "skip"
    held_back = whole.top == NONE or outcome == "skip" or isinstance(events[-1], e.HandedOff)
    return Prediction(case, whole.likeliest[0], whole.confidence, outcome, held_back)


def report(by_file: Mapping[str, Sequence[Prediction]], gate: float) -> Report:
    pooled = [prediction for predictions in by_file.values() for prediction in predictions]
    return Report(
        title=f"Intents: {len(pooled):,} cases, with the intent gate at {gate:g}",
        figures=_figures(pooled),
        parts={file: _figures(each) for file, each in by_file.items() if len(by_file) > 1},
        predictions=[each.as_json() for each in pooled],
        mistakes=mistakes(pooled),
        curve=curve(pooled, gate),
        gate=gate,
    )


def _figures(predictions: Sequence[Prediction]) -> list[Figure]:
    inside = [each for each in predictions if each.case.label != NONE]
    outside = [each for each in predictions if each.case.label == NONE]
    acts = [each for each in predictions if each.acted]
    return [
        Figure.of("right", "In scope, right intent", (p.right for p in inside)),
        Figure.of("acted", "In scope, acted on", (p.acted for p in inside)),
        Figure.of("acts_right", "Acts that were right", (p.right for p in acts)),
        Figure.of("out_of_scope_acted", "Out of scope, acted on", (p.acted for p in outside)),
    ]
