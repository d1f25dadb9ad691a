"""What staff asked of the copilot, and what it wrote. The customer sees neither."""

from typing import Literal

from handrail.dialogue.event_parts import ByStaff, Versioned

Task = Literal["summarize", "draft", "ask"]


class CopilotAsked(ByStaff):
    kind: Literal["copilot-asked"] = "copilot-asked"
    key: str
    task: Task
    text: str = ""
    """The question, or what the draft should say."""


class CopilotAnswered(Versioned):
    kind: Literal["copilot-answered"] = "copilot-answered"
    key: str
    text: str = ""
    problem: str = ""
    """Why there is no text, in a sentence for staff."""
