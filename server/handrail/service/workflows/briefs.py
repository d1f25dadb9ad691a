"""A case brief: what a workflow found, laid out for staff to check line by line."""

from pydantic import BaseModel, ConfigDict


class Point(BaseModel):
    """One line of a brief, with what it rests on."""

    model_config = ConfigDict(frozen=True)

    text: str
    receipt: str = ""
    """The id of the receipt that shows it."""
    section: str = ""
    """The number and title of the policy section that calls for it."""
    wording: str = ""
    """What that section says."""
    tool: str = ""
    """For an action, the tool that staff can carry it out with."""


class Brief(BaseModel):
    model_config = ConfigDict(frozen=True)

    decision: tuple[Point, ...] = ()
    reply: str = ""
    """A draft for staff. It is never sent by itself."""
    actions: tuple[Point, ...] = ()
    evidence: tuple[Point, ...] = ()
