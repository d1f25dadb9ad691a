"""The public test kit."""

from handrail.desk.rehearsal import Exchange, Rehearsal, rehearse
from handrail.testing.contract import BackEndContract
from handrail.testing.reader import ScriptedReader

__all__ = ["BackEndContract", "Exchange", "Rehearsal", "ScriptedReader", "rehearse"]
