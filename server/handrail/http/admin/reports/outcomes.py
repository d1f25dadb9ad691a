"""The sections on how chats and procedures end."""

from collections import Counter

from sqlmodel import Session

from handrail.desk.reports import sums
from handrail.desk.reports.scope import Scope, chats
from handrail.desk.reports.tally import TAKEN_OVER
from handrail.desk.stores import Store
from handrail.dialogue.by_staff.wording import title_of
from handrail.http.admin.reports.section import Section
from handrail.http.inbox.words import REASONS
from handrail.service.slots import base_name

OUTCOMES = {
    "resolved": "Resolved",
    "handed_off": "Handed off",
    "abandoned": "Abandoned",
    "open": "Still open",
}
LOSSES = {"handed_off": "Handed off", "abandoned": "Abandoned", "dropped": "Called off"}
CHAT_COLOURS = dict(zip(OUTCOMES.values(), ("green", "blue", "orange", "grey"), strict=True))
LOSS_COLOURS = dict(zip(LOSSES.values(), ("blue", "orange", "grey"), strict=True))
TERMS = {
    "Resolved": "By the agent alone. It saw at least one request or question through, even if "
    "the answer was no, and the chat ended with nothing left over.",
    "Handed off": "It went to staff, or staff took it over, whatever happened next.",
    "Abandoned": "It ended without staff and unresolved: in mid-request, with nothing answered, "
    "in silence after a message that was not understood, or with no person on offer.",
    "Still open": "It is with the agent and has not ended, so it is none of the three yet.",
}
PLACES = {
    "": "At the start",
    "ask": "Asking for {}",
    "check-value": "Checking {}",
    "confirm": "Reading back: {}",
    "call": "Running: {}",
    "ask-fixed": "Asking whether that fixed it",
    "repeat-ask": "Taking the order",
    "repeat-check": "Checking the order",
}
NO_CHATS = "No chat began in this period."


def over_time(session: Session, scope: Scope, store: Store) -> Section:
    found = {span.since: sums.count(session, span, chats.c.outcome) for span in scope.spans}
    counts = [[day[each] for each in OUTCOMES] for day in found.values()]
    total = sum(map(sum, counts))
    totals = map(sum, zip(*counts, strict=True))
    return Section(
        "Chats",
        "Each counts once, on the day that it began. A customer who writes after the end "
        "begins another.",
        [scope.unit.title(), "Chats", *OUTCOMES.values()],
        [[day, sum(row), *row] for day, row in zip(found, counts, strict=True)],
        CHAT_COLOURS,
        NO_CHATS,
        "timeline",
        {"Chats": f"{total:,}"}
        | {
            label: f"{number:,} · {number / (total or 1):.0%}"
            for label, number in zip(OUTCOMES.values(), totals, strict=True)
        },
        TERMS,
    )


def by_version(session: Session, scope: Scope, store: Store) -> Section:
    found = sums.count(session, scope, chats.c.version, chats.c.agent, chats.c.outcome)
    versions = sorted({key[:2] for key in found}, reverse=True)
    counts = {f"{x[1]}, version {x[0]}": [found[*x, each] for each in OUTCOMES] for x in versions}
    return Section(
        "By version",
        "A chat counts under the version that it began with. The bars show shares.",
        ["Version", "Chats", *OUTCOMES.values()],
        [[name, sum(row), *row] for name, row in counts.items()],
        CHAT_COLOURS,
        NO_CHATS,
        "shares",
    )


def reasons(session: Session, scope: Scope, store: Store) -> Section:
    labels = {key: words[0] for key, words in REASONS.items()} | {TAKEN_OVER: "Staff took over"}
    found = sums.count(session, scope, chats.c.reason)
    return Section(
        "Handoff reasons",
        "Of each chat's first handoff.",
        ["Reason", "Chats"],
        [[labels.get(reason, reason), number] for reason, number in found.most_common()],
        {"Chats": "blue"},
        "No chat was handed off.",
    )


def procedures(session: Session, scope: Scope, store: Store) -> Section:
    c = sums.requests.c
    found = sums.count(session, scope, c.intent, c.outcome, table=sums.requests)
    counts = {intent: [found[intent, each] for each in ("done", *LOSSES)] for intent, _ in found}
    return Section(
        "Procedures",
        "How each request ended. Called off means that the customer said to drop it.",
        ["Procedure", "Finished", *LOSSES.values()],
        [[_label(store, x), *counts[x]] for x in sorted(counts, key=lambda x: -sum(counts[x]))],
        {"Finished": "green"} | LOSS_COLOURS,
        "No request has ended.",
    )


def losses(session: Session, scope: Scope, store: Store) -> Section:
    c = sums.requests.c
    found = sums.count(session, scope, c.intent, c.outcome, c.action, c.about, table=sums.requests)
    places: dict[tuple[str, str], Counter[str]] = {}
    for (intent, outcome, action, about), number in found.items():
        if outcome in LOSSES:
            place = _place(store, action, about), _label(store, intent)
            places.setdefault(place, Counter())[outcome] += number
    worst = sorted(places.items(), key=lambda each: -each[1].total())
    return Section(
        "Where procedures lose people",
        "The last thing that the agent did in each request that was not finished.",
        ["Where", "Procedure", *LOSSES.values()],
        [[*place, *(lost[each] for each in LOSSES)] for place, lost in worst],
        LOSS_COLOURS,
        "No request was left unfinished.",
    )


def _label(store: Store, intent: str) -> str:
    known = store.service.intents.get(intent)
    return known.label if known else title_of(intent)


def _place(store: Store, action: str, about: str) -> str:
    slots = {} if action in ("confirm", "call") else store.service.slots
    names = map(base_name, about.split(","))
    words = (slots[name].label if name in slots else title_of(name).lower() for name in names)
    return PLACES.get(action, "Asking what they meant").format(" and ".join(words))
