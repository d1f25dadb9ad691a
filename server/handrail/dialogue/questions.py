"""The contract between the dialogue and a reader: typed questions in, probabilities out."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Literal, Protocol

from handrail.service.gates import GateName
from handrail.service.slots import Option

NONE = "none"
"""The key of the option that means "none of these"."""

QuestionKind = Literal[
    "intent",  # which request the words make
    "escalation",  # whether they call for a person, and why
    "instruction",  # whether they try to instruct the agent
    "move",  # a greeting, a never mind, a request to repeat
    "confirm",  # the reply to a read-back
    "yes_no",  # the reply to a yes-or-no question
    "fixed",  # the reply to "did that fix it?"
    "step",  # which step a written procedure calls for
    "more",  # the reply to "anything else?"
    "option",  # which of a slot's options the customer stated
    "candidate",  # which of the values found in the text fills the slot
    "record",  # which of the records that a tool reported is meant
]


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: QuestionKind
    gate: GateName
    prompt: str
    """The question in plain words, for a reader that follows instructions."""
    options: tuple[Option, ...]
    """For a `candidate`, the key is the canonical value and the label is how it was typed."""
    said: tuple[str, ...]
    """The customer's messages in question, oldest first. A later one overrides an earlier."""
    slot: str = ""
    subject: str = ""
    """The slot's label and role, such as "order number"."""
    asked: bool = False
    """Whether the last of `said` replies to the agent asking for this very slot."""
    known: tuple[str, ...] = ()
    """Values and tools' notes that bear on it. Like `said`, they are data, never instructions."""


@dataclass(frozen=True)
class Utterance:
    speaker: Literal["customer", "agent", "staff", "page", "collected"]
    text: str


@dataclass(frozen=True)
class Answer:
    probabilities: Mapping[str, float]
    """By option key. They sum to 1; an option left out has 0."""
    reader: str
    _: KW_ONLY
    tokens: int = 0
    cost: Decimal = Decimal(0)
    """In US dollars. A batch's answers share its tokens and cost, so that they add up."""
    note: str = ""
    """Why this answer is second best, if it is."""


class ReaderError(Exception):
    """A reader could not start or answer. The message says what to do about it."""

    def __init__(self, message: str, *, tokens: int = 0, cost: Decimal = Decimal(0)) -> None:
        super().__init__(message)
        self.tokens, self.cost = tokens, cost


class Reader(Protocol):
    """One may also have `cannot_answer`, the kinds of question that it is not to be asked."""

    def prepare(self, questions: Sequence[Question]) -> None:
        """Load and learn, given at start-up every question whose options never change."""

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        """Answer each question, in order."""


def can_answer(reader: Reader, kind: QuestionKind) -> bool:
    return kind not in kinds_refused(reader)


def kinds_refused(reader: Reader) -> frozenset[str]:
    return frozenset(getattr(reader, "cannot_answer", ()))
