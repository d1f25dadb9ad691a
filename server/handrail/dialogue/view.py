"""The state of a conversation. It is bounded, so a long chat costs no more than a short one."""

from copy import copy
from dataclasses import dataclass, field
from typing import Literal, Self

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Proposed
from handrail.dialogue.desk_events.articles import Found
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.memory import DetailOffered
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.questions import Utterance
from handrail.service.cards import Card
from handrail.service.identity import EMAIL
from handrail.service.menus import MenuRecord
from handrail.service.returns import Return

Status = Literal["agent", "waiting", "claimed", "resolved"]


@dataclass(frozen=True)
class Message:
    seq: int
    text: str
    seen: int = 0
    press: e.Press | None = None
    filled: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Pending:
    """The question that the agent is waiting on."""

    seq: int
    asked: e.Asked
    lead_in: tuple[e.AgentSaid, ...] = ()
    """What was said with it, should the customer want it again."""


@dataclass(frozen=True)
class OpenCall:
    started: e.CallStarted
    consented: bool
    """Whether it used up a yes to a read-back of exactly these values."""
    card: Card | None = None
    """That read-back."""
    approved: e.CallFinished | None = None
    """The verdict on these same values whose approval it used up."""
    verified: Verified | None = None
    returns: tuple[Return, ...] = ()
    """Those of its order. Whoever runs it brings them, since other chats open them too."""


@dataclass(frozen=True)
class Approval:
    """A call that was agreed to, and that `authorize` left to staff."""

    call: e.CallStarted
    verdict: e.CallFinished
    card: Card | None
    written_since: bool
    """Whether the customer has written again, perhaps to take it back."""


@dataclass(frozen=True)
class Proposal:
    """The read-back that a staff member may confirm."""

    seq: int
    proposed: Proposed

    def is_for(self, staff: int, read_back: int) -> bool:
        return (self.proposed.staff, self.seq) == (staff, read_back)


@dataclass(frozen=True)
class Draft:
    """What a repeat step has built so far."""

    records: tuple[MenuRecord, ...] = ()
    earlier: tuple[tuple[MenuRecord, ...], ...] = ()
    """What an undo goes back to, the latest last."""
    focus: int = 0
    """The record last spoken of."""
    done: bool = False
    in_doubt: bool = False


@dataclass(frozen=True)
class Queued:
    intent: str
    messages: tuple[Message, ...]
    words: str = ""
    paused: bool = False
    drafts: tuple[tuple[str, Draft], ...] = ()
    guessed: bool = False
    given: tuple[tuple[str, str], ...] = ()
    """For one of several picks: its slots and their values, with the pick last."""


@dataclass
class Request:
    """One run of an intent's procedure."""

    intent: str
    messages: tuple[Message, ...] = ()
    words: str = ""
    steps: dict[str, e.StepEnded] = field(default_factory=dict)
    results: dict[str, e.CallFinished] = field(default_factory=dict)
    doubts: dict[str, e.ValueDoubted] = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)
    read_through: dict[str, int] = field(default_factory=dict)
    """For each slot, the last message that has been read for it."""
    misses: dict[str, int] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
    """Values that it began with, and that no step has needed yet."""
    offered: dict[str, DetailOffered | None] = field(default_factory=dict)
    """What memory gave for each slot. None once that has been forgotten."""
    shape: str = ""

    def fork(self) -> Self:
        twin = copy(self)
        vars(twin).update({k: dict(v) for k, v in vars(self).items() if isinstance(v, dict)})
        return twin


@dataclass
class View:
    conversation: str = ""
    seq: int = 0
    pinned: Pinned | None = None
    status: Status = "agent"
    handoff: e.HandedOff | None = None
    owner: e.Claimed | None = None
    flagged: bool = False
    transcript: tuple[Utterance, ...] = ()
    verified: Verified | None = None
    code: Literal["out", "used"] | None = None
    """What has become of the last emailed code."""
    context: tuple[tuple[str, str], ...] = ()
    recalled_order: str = ""
    """That of an earlier chat, until it has been offered or a request has ended."""

    unread: tuple[Message, ...] = ()
    latest: tuple[Message, ...] = ()
    """The messages that the agent took in last."""
    loose: tuple[Message, ...] = ()
    """Messages that belong to no request yet."""
    photo: str = ""
    """The customer's latest, until a slot takes it or the request ends."""
    candidates: tuple[e.Candidate, ...] = ()
    values: dict[str, e.ValueSet] = field(default_factory=dict)

    request: Request | None = None
    aside: Request | None = None
    queue: tuple[Queued, ...] = ()
    last_intent: str | None = None
    unquoted: tuple[Found, ...] = ()
    """The passages of the last search that are still to be tried."""
    searched_for: tuple[Message, ...] = ()
    """The messages that passages were last found for."""
    misses: dict[str, int] = field(default_factory=dict)

    just_said: tuple[e.AgentSaid, ...] = ()
    pending: Pending | None = None
    consented: tuple[e.Change, ...] = ()
    agreed_cards: tuple[tuple[str, Card], ...] = ()
    """The last read-back that had a yes, by step."""
    calls_in_a_row: int = 0
    """The agent's, since the customer last wrote."""
    open_call: OpenCall | None = None
    finished: tuple[e.CallStarted, e.CallFinished] | None = None
    """A call whose result the agent has yet to act on."""
    handed_back: bool = False

    approvals: tuple[Approval, ...] = ()
    granted: Approval | None = None
    resumed: bool = False
    """A decision has given the conversation back, and the agent has yet to go on."""
    proposal: Proposal | None = None
    confirmed: Proposed | None = None
    staff_called_at: int = 0
    cancelled_call: str = ""
    beside: tuple[str, ...] = ()
    """The keys of what staff have running beside the chat."""

    @property
    def in_hand(self) -> Request | None:
        return self.aside or self.request

    @property
    def needs_turn(self) -> bool:
        owed = self.unread or self.finished or self.handed_back or self.resumed
        photo_came = self.photo and self.pending and self.pending.asked.photo
        return self.status == "agent" and self.open_call is None and bool(owed or photo_came)

    def approval(self, key: str) -> Approval | None:
        return next((each for each in self.approvals if each.call.key == key), None)

    def without_other_addresses(self, found: tuple[e.Candidate, ...]) -> tuple[e.Candidate, ...]:
        """A verified customer cannot become someone else by typing."""
        own = self.verified
        return tuple(c for c in found if not own or c.slot != EMAIL or c.value == own.email)

    def end_turn(self) -> None:
        self.pending = self.finished = self.granted = self.confirmed = None
        self.handed_back, self.resumed, self.consented = False, False, ()

    def missed(self, about: str) -> int:
        return (self.request or self).misses.get(about, 0)

    def fork(self) -> Self:
        """A copy to try a turn on, so that a turn that is not committed leaves no trace."""
        twin = copy(self)
        twin.values, twin.misses = dict(self.values), dict(self.misses)
        twin.request = self.request and self.request.fork()
        twin.aside = self.aside and self.aside.fork()
        return twin
