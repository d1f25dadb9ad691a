"""The public test kit."""

from handrail.desk.rehearsal import Exchange, Rehearsal, rehearse
from handrail.testing.contract import BackEndContract
from handrail.testing.reader import ScriptedReader
from handrail.testing.workflows import run_workflow

__all__ = ["BackEndContract", "Exchange", "Rehearsal", "ScriptedReader", "rehearse", "run_workflow"]
