"""Labelled messages, and what the agent made of each."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from handrail.dialogue.questions import NONE
from handrail.dialogue.readings import Outcome
from handrail.measuring.report import Point
from handrail.measuring.rows import Row, read_rows
from handrail.sheets import BadRow


@dataclass(frozen=True)
class Case:
    place: str
    text: str
    label: str
    """In lower case; `NONE` for out of scope."""
    spelled: str
    """The label as the file has it."""
    source: str


@dataclass(frozen=True)
class Prediction:
    case: Case
    label: str
    confidence: float
    outcome: Outcome
    held_back: bool = False
    """Whether something other than the gate would keep the agent from acting on it."""

    @property
    def right(self) -> bool:
        return self.label.casefold() == self.case.label

    @property
    def acted(self) -> bool:
        return self.outcome == "act"

    def as_json(self) -> dict[str, Any]:
        return {"label": self.label, "confidence": self.confidence, "outcome": self.outcome}


def read_cases(file: Path, labels: Collection[str] = ()) -> list[Case]:
    """With `labels`, any other is a bad row."""

    def parse(row: Row) -> Case:
        spelled = row.cell("label")
        label = NONE if spelled.casefold() in ("", "null") else spelled.casefold()
        if labels and label not in labels:
            raise BadRow(f"its label is {spelled!r}", f"Use one of: {', '.join(labels)}.")
        return Case(row.place, row.text, label, spelled, row.cell("source").casefold())

    return read_rows(file, ("text", "label"), parse)


def mistakes(predictions: Iterable[Prediction]) -> list[tuple[str, str]]:
    """An out-of-scope case is misread only if it is acted on."""
    return [
        (each.case.label, each.label.casefold())
        for each in predictions
        if not each.right and (each.acted or each.case.label != NONE)
    ]


def curve(predictions: Sequence[Prediction], gate: float) -> list[Point]:
    """Coverage is of the cases in scope; accuracy is of all that are acted on."""
    in_scope = sum(each.case.label != NONE for each in predictions)
    points = []
    for level in sorted({gate, *(n / 100 for n in range(101))}) if in_scope else ():
        if acted := [p for p in predictions if p.confidence >= level and not p.held_back]:
            covered = sum(each.case.label != NONE for each in acted)
            right = sum(each.right for each in acted)
            points.append(Point(level, covered / in_scope, right / len(acted)))
    return points
