"""Events of the desk around the agent. Like all events, their JSON is a stored format."""

from typing import TypeAlias

from handrail.dialogue.desk_events.approvals import ApprovalEvent
from handrail.dialogue.desk_events.articles import Quoted, Searched
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import IdentityEvent
from handrail.dialogue.desk_events.memory import MemoryEvent
from handrail.dialogue.desk_events.runs import Progressed, RunCancelled
from handrail.dialogue.desk_events.triage import TriageEvent
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.desk_events.visitors import VisitorEvent
from handrail.dialogue.desk_events.waiting import WaitingEvent

DeskEvent: TypeAlias = (
    ApprovalEvent
    | CopilotAnswered
    | CopilotAsked
    | Erased
    | IdentityEvent
    | MemoryEvent
    | Pinned
    | Progressed
    | Quoted
    | RunCancelled
    | Searched
    | TriageEvent
    | VisitorEvent
    | WaitingEvent
)
