"""The public test kit."""

from handrail.desk.rehearsal import Exchange
from handrail.testing.contract import BackEndContract
from handrail.testing.model import ScriptedModel
from handrail.testing.reader import ScriptedReader
from handrail.testing.rehearsal import Rehearsal, rehearse
from handrail.testing.workflows import run_workflow

__all__ = [
    "BackEndContract",
    "Exchange",
    "Rehearsal",
    "ScriptedModel",
    "ScriptedReader",
    "rehearse",
    "run_workflow",
]
