"""Measures how typed replies to a read-back are taken."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.plain_yes import is_plain
from handrail.dialogue.read_backs import read_back, typed_answer
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import View
from handrail.measuring.asking import over_cases, readings_of, say
from handrail.measuring.cases import Case, Prediction, curve, mistakes, read_cases
from handrail.measuring.report import Figure, Report
from handrail.service.tools import Result, Tool

LABELS = ("yes", "no", "correction", "unclear")
_CHANGE = Tool("change", "Stands for any change", run=lambda call: Result(), changes=True)


def measure(store: Store, files: Sequence[Path]) -> Report:
    cases = [case for file in files for case in read_cases(file, LABELS)]
    store = replace(store, service=replace(store.service, slots={}, tools={_CHANGE.name: _CHANGE}))
    store.prepare_reader()
    predictions = over_cases(cases, partial(_predict, store, _at_a_read_back(store)))
    gate = store.service.gates.confirm
    return Report(
        title=f"Read-backs: {len(cases):,} replies, with the confirm gate at {gate:g}",
        figures=_figures(predictions),
        parts={
            f"From {source}": _figures([p for p in predictions if p.case.source == source])
            for source in sorted({case.source for case in cases} - {""})
        },
        predictions=[each.as_json() for each in predictions],
        mistakes=mistakes(predictions),
        curve=curve(predictions, gate),
        gate=gate,
    )


def _at_a_read_back(store: Store) -> View:
    turn = Turn(store.service, View())
    intent = min(store.service.intents.values(), key=lambda intent: intent.aside)
    turn.emit(e.RequestStarted(intent=intent.name))
    read_back(turn, [e.Change(step="0", tool=_CHANGE.name, values={})], [])
    return turn.view


async def _predict(store: Store, view: View, case: Case) -> Prediction:
    events = await say(store, view, case.text)
    consented = any(isinstance(event, e.Consented) for event in events)
    readings = readings_of("confirm", events)
    if not readings:  # It typed a button's label.
        return Prediction(case, "yes" if consented else "no", 1.0, "act")
    [reading] = readings
    if reading.picked == "yes" and not consented:
        label = typed_answer(reading, case.text)
        return Prediction(case, label, reading.confidence, "unsure", held_back=True)
    held_back = reading.top == "yes" and not is_plain(case.text)
    return Prediction(case, reading.top, reading.confidence, reading.outcome, held_back)


def _figures(predictions: Sequence[Prediction]) -> list[Figure]:
    yeses = (_consents(each) for each in predictions if each.case.label == "yes")
    others = (_consents(each) for each in predictions if each.case.label != "yes")
    return [
        Figure.of("yes_acted", "Yeses acted on at once", yeses),
        Figure.of("false_yes", "Other replies acted on as a yes", others),
        Figure.of("right", "Right label", (each.right for each in predictions)),
    ]


def _consents(prediction: Prediction) -> bool:
    return prediction.acted and prediction.label == "yes"
