"""Exports and erases a customer's data."""

from collections.abc import Sequence

from handrail.desk.parts import Core, Part


class Privacy(Part):
    def __init__(self, core: Core, keepers: Sequence[Part]) -> None:
        super().__init__(core)
        self.keepers = keepers
