"""Keeps the queue in order: notes, tags, transfers, snoozing and idle chats."""

from handrail.desk.parts import Core, Part
from handrail.desk.presence import Presence


class Triage(Part):
    def __init__(self, core: Core, presence: Presence) -> None:
        super().__init__(core)
        self.presence = presence
