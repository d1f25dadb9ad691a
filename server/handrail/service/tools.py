"""Tools: the only way that a procedure touches the world."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date, timedelta
from typing import Any, Literal, Self, TypeAlias, TypeVar

from handrail.service.agents.agent import Agents, NoAgents
from handrail.service.cards import Card
from handrail.service.money import Money
from handrail.service.returns import Return

Fact: TypeAlias = str | int | bool | Money | date | None
"""Money and dates reach rules and templates as text, in the store's locale."""
Level: TypeAlias = Literal["anyone", "claimed", "verified"]
"""How well the customer must be known: not at all, by an email they typed, or by proof of it."""


@dataclass(frozen=True, kw_only=True)
class Actor:
    """The staff member who runs a tool."""

    name: str
    role: str
    limit: Money
    """The most that their role may give away on one order."""


@dataclass(frozen=True)
class Call:
    """What a tool is asked to do. Everything but `values` comes from the server."""

    values: Mapping[str, Any]
    key: str
    """The idempotency key, the same however often the call is repeated."""
    conversation: str
    _: KW_ONLY
    staff: Actor | None = None
    """None when the agent acts for the customer."""
    verified_email: str | None = None
    """The address that the customer has proved is theirs."""
    context: Mapping[str, str] = field(default_factory=dict, repr=False)
    """What the shop's page said, sensitive keys included. The customer can forge it."""
    user_token: str | None = field(default=None, repr=False)
    """The token that the shop signed for the customer, only for a tool that `acts_as_user`."""
    agents: Agents = field(default=NoAgents(), repr=False, compare=False)
    """Has `talk_to` and `delegate`. An agent's calls have this call's identity."""
    returns: Sequence[Return] = ()
    """Those of its `order_id`, the oldest first. For a change, as read under its claim."""

    def __getitem__(self, slot: str) -> Any:
        return self.values[slot]


@dataclass(frozen=True)
class Record:
    """Something a tool found that the customer may pick, such as an item of an order."""

    name: str
    _: KW_ONLY
    values: Mapping[str, str | Money] = field(default_factory=dict)
    """System slots that picking it fills."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    records: Mapping[str, Sequence["Record"]] = field(default_factory=dict)
    """What there is to pick from once it has been picked."""


@dataclass(frozen=True, kw_only=True)
class Result:
    ok: bool = True
    values: Mapping[str, str | Money] = field(default_factory=dict)
    records: Mapping[str, Sequence[Record]] = field(default_factory=dict)
    facts: Mapping[str, Fact] = field(default_factory=dict)
    note: str = ""
    """For staff and readers. The customer never sees it."""
    say: str | None = None
    """The name of a line."""
    card: Card | None = None
    cards: Sequence[Card] = ()
    """More to show after `card`."""
    refunded: Money | None = None
    credited: Money | None = None
    """What it paid back, and what it gave as store credit, for reports."""
    return_: Return | None = None
    """One that it opened or moved on. It is kept with the receipt, and `say` is mailed."""
    data: Any = None
    """For the workflow or agent that called it. It is never logged."""
    mend: Sequence[str] = ()
    """On a failure, the slots that the customer can mend. Without any, the chat is handed off."""


@dataclass(frozen=True)
class Verdict:
    """What `authorize` answers."""

    outcome: Literal["allow", "deny", "needs_approval"]
    _: KW_ONLY
    say: str | None = None
    note: str = ""
    at_stake: Money | None = None
    reasons: tuple[str, ...] = ()
    """Each thing that staff are asked to approve. `note` has them all."""
    pays: Money | None = None

    @classmethod
    def allow(cls) -> Self:
        return cls("allow")

    @classmethod
    def deny(cls, say: str, note: str = "") -> Self:
        """Refuse, naming the line that tells the customer why."""
        return cls("deny", say=say, note=note)

    @classmethod
    def needs_approval(cls, note: str, at_stake: Money | None = None) -> Self:
        """Leave it to staff. Their approval covers this very note and amount, and no other."""
        return cls("needs_approval", note=note, at_stake=at_stake, reasons=(note,))

    def unless(self, *reasons: str | None) -> Self:
        """With more reasons to leave it to staff. Empty ones are skipped, and a denial stands."""
        every = (*self.reasons, *filter(None, reasons))
        if self.outcome == "deny" or not every:
            return self
        return replace(self, outcome="needs_approval", note=" ".join(every), reasons=every)

    def paying(self, amount: Money) -> Self:
        """What the call will pay out, for the store's daily caps."""
        return replace(self, pays=amount, at_stake=self.at_stake or amount)


@dataclass(frozen=True, init=False)
class AnyOf:
    """A need that any one of several slots meets. They are asked for in this order."""

    slots: tuple[str, ...]

    def __init__(self, *slots: str) -> None:
        object.__setattr__(self, "slots", slots)


Need: TypeAlias = str | AnyOf


def slots_in(needs: Sequence[Need]) -> list[str]:
    return [slot for need in needs for slot in (need.slots if isinstance(need, AnyOf) else [need])]


T = TypeVar("T")
Handler: TypeAlias = Callable[[Call], T | Awaitable[T]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    _: KW_ONLY
    run: Handler[Result]
    needs: Sequence[Need] = ()
    skip_if_missing: bool = False
    """Pass the step over, without asking, unless the customer has already given its needs."""
    instruction: str | None = None
    """In a `Try`, the line that tells the customer what to do once it has run."""
    gives: Sequence[str] = ()
    """The system slots, records and facts that its result may hold."""
    authorize: Handler[Verdict] | None = None
    timeout: float = 10
    """Seconds for `authorize`, and as many again for `run`."""
    staff_only: bool = False
    """Only staff can run it, so no procedure may use it."""
    identity: Level = "anyone"
    """Above `anyone` it must need the `email` slot. A store may raise it."""
    acts_as_user: bool = False
    """It gets `Call.user_token`, and so runs only for a customer signed in to the shop."""
    writes: bool = False
    """It needs no yes, yet leaves a mark, so only a procedure or its own form may run it."""
    confirm: bool = False
    """A step reads it back and waits for a yes, though it changes nothing."""

    changes: bool = False
    pays: bool = False
    """It moves money, so the store's rules on money hold. `Verdict.paying` says how much."""
    read_back: str | None = None
    """The line that states the change."""
    claims: str | None = None
    """The slot naming what it changes. Two changes never run on one value of it at once."""
    recover: Handler[Result | None] | None = None
    """Looks for the outcome of an interrupted call by its key. None means no trace of it."""
    key_lasts: timedelta = timedelta(0)
    """How long the back end honours a key, and so how long a call may be repeated."""
