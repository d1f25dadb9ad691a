"""Measures whether the agent tells, from the reply to "anything else?", when to say goodbye."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.topics import move_on
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import View
from handrail.measuring.asking import over_cases, readings_of, say
from handrail.measuring.cases import Case, Prediction, curve, mistakes, read_cases
from handrail.measuring.report import Figure, Report

LABELS = ("more", "done")


def measure(store: Store, files: Sequence[Path]) -> Report:
    cases = [case for file in files for case in read_cases(file, LABELS)]
    store.prepare_reader()
    turn = Turn(store.service, View(last_intent=next(iter(store.service.intents))))
    move_on(turn)
    predictions = over_cases(cases, partial(_predict, store, turn.view))
    more = (each.right for each in predictions if each.case.label == "more")
    done = (each.right for each in predictions if each.case.label == "done")
    gate = store.service.gates.yes_no
    return Report(
        title=f'"Anything else?": {len(cases):,} replies, with the yes_no gate at {gate:g}',
        figures=[
            Figure.of("right", "Rightly went on or ended", (each.right for each in predictions)),
            Figure.of("more_right", "Wanted more, and it went on", more),
            Figure.of("done_right", "Had finished, and it ended", done),
        ],
        predictions=[each.as_json() for each in predictions],
        mistakes=mistakes(predictions),
        curve=curve(predictions, gate),
        gate=gate,
    )


async def _predict(store: Store, view: View, case: Case) -> Prediction:
    """The label is what the agent did, whether or not it was sure."""
    events = await say(store, view, case.text)
    label = "done" if isinstance(events[-1], e.Ended) else "more"
    for reading in readings_of("more", events):
        return Prediction(case, label, reading.confidence, reading.outcome)
    return Prediction(case, label, 1.0, "act")  # It typed a button's label.
