"""The sections on money, staff's response time, ratings and the reader's cost."""

from decimal import Decimal

from sqlmodel import Session

from handrail.desk.reports import sums
from handrail.desk.reports.scope import Scope, chats
from handrail.desk.stores import Store
from handrail.http.admin.reports.section import Cell, Section
from handrail.service.money import Money

WAITS = {
    60: "Under a minute",
    300: "1 to 5 minutes",
    900: "5 to 15 minutes",
    3600: "15 minutes to an hour",
    86_400: "An hour to a day",
    2**31 - 1: "A day or more",
}


def money(session: Session, scope: Scope, store: Store) -> Section:
    return Section(
        "Money refunded and credited",
        "By the agent and by staff, from receipts dated in the period. Currencies are never added.",
        ["Currency", "Refunded", "Credited"],
        [
            [currency, *(Decimal(str(Money(amount, currency))) for amount in amounts)]
            for currency, amounts in sums.money(session, scope).items()
        ],
        {"Refunded": "blue", "Credited": "orange"},
        "Nothing was refunded or credited.",
        "shares",
    )


def response_time(session: Session, scope: Scope, store: Store) -> Section:
    found = sums.waits(session, scope, list(WAITS))
    answered = found.total() - found[None]
    rows: list[list[Cell]] = [[label, found[limit]] for limit, label in WAITS.items()]
    shares = {"Half within": 0.5, "Nine in ten within": 0.9} if answered else {}
    return Section(
        "Staff response time",
        "From the handoff to staff's first reply or decision, closed hours included. "
        "The times leave out chats with no answer.",
        ["Wait", "Chats"],
        [*rows, ["No answer", found[None]]],
        {"Chats": "blue"},
        "No customer has waited for staff.",
        headlines={
            label: _duration(sums.wait_of(session, scope, share, answered))
            for label, share in shares.items()
        },
    )


def ratings(session: Session, scope: Scope, store: Store) -> Section:
    found = sums.count(session, scope, chats.c.rating, chats.c.outcome == "handed_off")
    rated = found.total()
    points = sum(score * number for (score, _), number in found.items())
    return Section(
        "Ratings",
        "Customers may rate a chat once it has ended.",
        ["Rating", "Agent alone", "With staff"],
        [[f"{x} of 5", found[x, False], found[x, True]] for x in range(5, 0, -1)],
        {"Agent alone": "green", "With staff": "blue"},
        "No chat has been rated.",
        headlines={"Mean": f"{points / (rated or 1):.1f}", "Ratings": f"{rated:,}"},
    )


def reader_cost(session: Session, scope: Scope, store: Store) -> Section:
    found = {span.since: sums.reading(session, span) for span in scope.spans}
    number, tokens, cost = map(sum, zip(*found.values(), strict=True))
    return Section(
        "Reader cost",
        "What hosted readers charged for these chats' readings, in US dollars.",
        [scope.unit.title(), "Tokens", "Cost (USD)"],
        [[day, x[1], round(x[2], 6)] for day, x in found.items()],
        {"Cost (USD)": "blue"},
        "Reading cost nothing. The local reader is free.",
        "timeline",
        {
            "Total": f"${cost:,.{2 if cost >= 1 else 4}f}",
            "For each chat": f"${cost / (number or 1):.4f}",
            "Tokens": f"{tokens:,}",
        },
    )


def _duration(seconds: int) -> str:
    minutes, hours = seconds // 60, seconds // 3600
    if hours:
        return f"{hours} h {minutes % 60} min"
    return f"{minutes} min {seconds % 60} s" if minutes else f"{seconds} s"
