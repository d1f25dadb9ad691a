"""Looks after customers who wait for a person."""

from handrail.desk.parts import Core, Part
from handrail.desk.presence import Presence


class Waiting(Part):
    def __init__(self, core: Core, presence: Presence) -> None:
        super().__init__(core)
        self.presence = presence
