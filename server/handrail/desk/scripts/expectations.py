"""What a script may expect of the agent's answer, and whether it holds."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from handrail.desk.rehearsal import Exchange
from handrail.dialogue.events import Action
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.steps import HandoffReason

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


@dataclass(frozen=True)
class Expectation:
    place: str
    keyword: str
    text: str
    names: tuple[str, ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)

    def holds(self, exchange: Exchange) -> bool:
        return KEYWORDS[self.keyword].holds(self, exchange)

    def matches(self, calls: Iterable[Mapping[str, Any]]) -> bool:
        """Whether one of the calls is to its tool, with at least its values."""
        return any(call["tool"] in self.names and _has(call["values"], self) for call in calls)


@dataclass(frozen=True)
class Keyword:
    holds: Callable[[Expectation, Exchange], bool]
    names: str | None = None
    """The kind of name that follows it, or None for free text."""
    several: bool = False
    values: bool = False


def _plain(text: object) -> str:
    return " ".join(str(text).translate(_PLAIN_QUOTES).casefold().split())


def _has(values: Mapping[str, Any], wanted: Expectation) -> bool:
    return all(k in values and _plain(values[k]) == _plain(v) for k, v in wanted.values.items())


def _says(wanted: Expectation, got: Exchange) -> bool:
    return _plain(wanted.text) in _plain(got.said)


def _offers(wanted: Expectation, got: Exchange) -> bool:
    return _plain(wanted.text) in (_plain(choice["label"]) for choice in got.choices)


def _calls(wanted: Expectation, got: Exchange) -> bool:
    return wanted.matches(call for call in got.calls if call["ok"])


def _fails(wanted: Expectation, got: Exchange) -> bool:
    return wanted.matches(call for call in got.calls if not call["ok"])


def _checks(wanted: Expectation, got: Exchange) -> bool:
    return set(wanted.names) <= set(got.values) and _has(got.values, wanted)


KEYWORDS = {
    "says": Keyword(_says),
    "does not say": Keyword(lambda wanted, got: not _says(wanted, got)),
    "offers": Keyword(_offers),
    "asks": Keyword(lambda wanted, got: set(wanted.names) == set(got.slots), "slot", several=True),
    "checks": Keyword(_checks, "slot", several=True, values=True),
    "reads back": Keyword(lambda wanted, got: wanted.matches(got.changes), "tool", values=True),
    "calls": Keyword(_calls, "tool", values=True),
    "fails": Keyword(_fails, "tool", values=True),
    "does not call": Keyword(
        lambda wanted, got: not wanted.matches(got.calls), "tool", several=True
    ),
    "intent": Keyword(lambda wanted, got: got.intent in wanted.names, "intent"),
    "action": Keyword(lambda wanted, got: got.action in wanted.names, "action"),
    "hands off": Keyword(lambda wanted, got: got.reason in wanted.names, "reason"),
}


def mistakes_in(wanted: Expectation, service: CheckedService) -> Iterator[Problem]:
    """A misspelt name is an error, since "does not call" would always hold of it."""
    keyword = KEYWORDS[wanted.keyword]
    if keyword.names is None:
        return
    known: Mapping[str, Collection[str]] = {
        "slot": service.slots,
        "tool": service.tools,
        "intent": service.intents,
        "action": (*get_args(Action), "done", "handoff"),
        "reason": get_args(HandoffReason),
    }
    if wanted.values and not keyword.values:
        yield Problem(wanted.place, f"'{wanted.keyword}:' takes no values", "Remove them.")
    elif len(wanted.names) != 1 and not keyword.several:
        fix = 'Give each its own line, and put quotes around a value with spaces: item="a b".'
        yield Problem(wanted.place, f"'{wanted.keyword}:' takes one {keyword.names}", fix)
    else:
        for name in wanted.names:
            if name not in known[keyword.names]:
                yield unknown(wanted.place, keyword.names, name, known[keyword.names])
