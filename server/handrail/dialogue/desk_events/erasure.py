"""The mark that erasure leaves."""

from typing import Literal

from handrail.dialogue.event_parts import Versioned


class Erased(Versioned):
    """The personal fields of all earlier events were blanked, so cached views are stale."""

    kind: Literal["erased"] = "erased"
    why: Literal["request", "retention"]
