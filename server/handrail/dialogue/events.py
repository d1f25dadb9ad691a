"""The events of a conversation's log. Their JSON is a stored format: add, never change."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, JsonValue, TypeAdapter

from handrail.dialogue.desk_events import DeskEvent
from handrail.dialogue.desk_events.approvals import Acting, Sum
from handrail.dialogue.desk_events.runs import Run
from handrail.dialogue.event_parts import ByStaff, Part, Versioned
from handrail.dialogue.readings import Reading
from handrail.service.cards import Card
from handrail.service.conduct import HandedTo
from handrail.service.facts import PlainFacts
from handrail.service.menus import MenuRecord
from handrail.service.receipts import Receipt
from handrail.service.returns import Return
from handrail.service.steps import HandoffReason


class Value(Part):
    value: JsonValue
    """Canonical, as tools get it."""
    label: str
    """As the customer is shown it."""


class Choice(Part):
    value: str
    label: str


class FormField(Part):
    name: str
    label: str
    optional: bool = False
    secret: bool = False
    autocomplete: str = ""
    value: str = ""
    error: str = ""


class Press(Part):
    question: int
    """The sequence number of the `Asked` event whose button it was."""
    value: str


class Candidate(Part):
    slot: str
    value: str
    typed: str
    message: int


class Change(Part):
    step: str
    tool: str
    values: dict[str, JsonValue]
    used: tuple[str, ...] = ()
    """The slots that it rests on, so that correcting one of them undoes it."""
    of_several: bool = False
    """Whether it was read back with others."""


class FoundRecord(Part):
    name: str
    values: dict[str, Value] = {}
    facts: PlainFacts = {}
    records: dict[str, tuple["FoundRecord", ...]] = {}


Action = Literal[
    "ask-intent",
    "clarify",
    "ask",
    "check-value",
    "confirm",
    "ask-fixed",
    "repeat-ask",
    "repeat-check",
    "wrap-up",
]
Source = Literal["typed", "button", "form", "photo", "checked", "tool", "verified"]
StepOutcome = Literal["done", "declined", "denied", "skipped"]


class Opened(Versioned):
    kind: Literal["opened"] = "opened"
    conversation: str


class CustomerSaid(Versioned):
    kind: Literal["customer-said"] = "customer-said"
    text: str
    """For a press, the button's label."""
    client_id: str
    seen: int
    """The last sequence number that the sender had been shown."""
    press: Press | None = None
    filled: dict[str, str] = {}
    """A form's fields. A secret one holds only a reference."""


class Heard(Versioned):
    """The agent has taken in every message so far."""

    kind: Literal["heard"] = "heard"
    candidates: tuple[Candidate, ...] = ()


class Read(Versioned):
    kind: Literal["read"] = "read"
    reading: Reading


class Flagged(Versioned):
    kind: Literal["flagged"] = "flagged"
    why: str


class Missed(Versioned):
    kind: Literal["missed"] = "missed"
    about: str


class RequestQueued(Versioned):
    kind: Literal["request-queued"] = "request-queued"
    intent: str
    words: str = ""
    guessed: bool = False
    """The reader only leant to it, so the customer is asked before it starts."""


class RequestStarted(Versioned):
    kind: Literal["request-started"] = "request-started"
    intent: str
    aside: bool = False
    words: str = ""
    """The part of the message that asked for it."""
    shape: str = ""
    """Of its procedure, so that a plugin's upgrade under an open chat is noticed."""


class Pick(Part):
    name: str
    words: str
    """What the customer wrote that bears on it."""


class RequestSplit(Versioned):
    """Several records were picked. The first stays in hand, and each other gets a request."""

    kind: Literal["request-split"] = "request-split"
    slot: str
    picks: tuple[Pick, ...]
    shared: dict[str, str] = {}
    """The values that hold for all of them."""


class RequestEnded(Versioned):
    kind: Literal["request-ended"] = "request-ended"
    intent: str
    outcome: Literal["done", "dropped", "paused"]


class ValueSet(Versioned, Value):
    kind: Literal["value-set"] = "value-set"
    slot: str
    source: Source
    keep: bool = False
    step: str | None = None
    """The step whose result it rests on."""


class ValueDoubted(Versioned, Value):
    kind: Literal["value-doubted"] = "value-doubted"
    slot: str


class ValueCleared(Versioned):
    kind: Literal["value-cleared"] = "value-cleared"
    slot: str
    rejected: bool = False
    """Whether the customer or a look-up refused it, so that it is not picked up again."""


class RecordsEdited(Versioned):
    """A repeat step's records as they now stand. No change: nothing has left the chat."""

    kind: Literal["records-edited"] = "records-edited"
    slot: str
    records: tuple[MenuRecord, ...]
    focus: int = 0
    done: bool = False
    in_doubt: bool = False
    undid: bool = False


class StepEnded(Versioned):
    kind: Literal["step-ended"] = "step-ended"
    step: str
    """Its place in the procedure, such as `1.0`."""
    outcome: StepOutcome = "done"
    used: tuple[str, ...] = ()
    changed: bool = False


class StepsUndone(Versioned):
    kind: Literal["steps-undone"] = "steps-undone"
    steps: tuple[str, ...]


class AgentSaid(Versioned):
    kind: Literal["agent-said"] = "agent-said"
    text: str = ""
    card: Card | None = None


class Asked(Versioned):
    kind: Literal["asked"] = "asked"
    action: Action
    text: str
    choices: tuple[Choice, ...] = ()
    slots: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    cards: tuple[Card, ...] = ()
    """On a read-back, one for each change."""
    fields: tuple[FormField, ...] = ()
    submit: str = ""
    """The label of the button under the fields."""
    photo: bool = False
    """Whether a photo answers it."""
    step: str = ""


class Consented(Versioned):
    kind: Literal["consented"] = "consented"
    read_back: int


class CallStarted(Versioned, Change):
    kind: Literal["call-started"] = "call-started"
    key: str
    changes: bool = False
    probe: bool = False
    """Only `authorize` is asked, to learn whether the change is worth offering."""
    claim: str | None = None
    """What no other change in the store may touch until this one's outcome is known."""
    staff: Acting | None = None
    """None when the agent calls it."""
    approval: str | None = None
    """The key of the same call made earlier, which staff have since approved."""

    @property
    def beside(self) -> bool:
        return bool(self.staff and self.staff.beside)

    def again(self, key: str) -> Self:
        """The same call, now that it is approved."""
        return self.model_copy(update={"key": key, "approval": self.key})


class CallFinished(Versioned):
    kind: Literal["call-finished"] = "call-finished"
    key: str
    tool: str
    receipt: Receipt
    values: dict[str, Value] = {}
    records: dict[str, tuple[FoundRecord, ...]] = {}
    facts: PlainFacts = {}
    note: str = ""
    say: str | None = None
    card: Card | None = None
    cards: tuple[Card, ...] = ()
    mend: tuple[str, ...] = ()
    refunded: Sum | None = None
    credited: Sum | None = None
    return_: Return | None = None
    at_stake: Sum | None = None
    """The money that an approval would answer for."""
    reasons: tuple[str, ...] = ()
    """Those that an approval would cover."""
    unverified: bool = False
    """It did not run, and would for a customer who had proved their address."""
    limits: PlainFacts = {}
    """With a denial: the live version's facts, if the chat is on another."""
    run: Run | None = None
    """How it went, if it is a workflow."""


class Ended(Versioned):
    """The agent has said goodbye."""

    kind: Literal["ended"] = "ended"


class HandedOff(Versioned):
    kind: Literal["handed-off"] = "handed-off"
    reason: HandoffReason
    note: str = ""
    tags: tuple[str, ...] = ()
    to: HandedTo = "inbox"
    """Anywhere but the inbox, nobody is coming, and the chat ends."""


class Claimed(ByStaff):
    kind: Literal["claimed"] = "claimed"


class StaffSaid(ByStaff):
    kind: Literal["staff-said"] = "staff-said"
    text: str
    client_id: str


class HandedBack(ByStaff):
    kind: Literal["handed-back"] = "handed-back"


class Resolved(ByStaff):
    kind: Literal["resolved"] = "resolved"


Event: TypeAlias = (
    Opened
    | CustomerSaid
    | Heard
    | Read
    | Flagged
    | Missed
    | RequestQueued
    | RequestStarted
    | RequestSplit
    | RequestEnded
    | ValueSet
    | ValueDoubted
    | ValueCleared
    | RecordsEdited
    | StepEnded
    | StepsUndone
    | AgentSaid
    | Asked
    | Consented
    | CallStarted
    | CallFinished
    | Ended
    | HandedOff
    | Claimed
    | StaffSaid
    | HandedBack
    | Resolved
    | DeskEvent
)
EVENT_JSON: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
