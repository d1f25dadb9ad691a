"""Adds up the rows of reports, in SQL."""

import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, Table, case, func, select
from sqlmodel import Session

from handrail.desk.reports.scope import Scope, chats
from handrail.storage.reports import COST_PLACES, MONEY_PLACES, ChatPayment, ChatRequest
from handrail.storage.tables import table_of

Column = ColumnElement[Any]
requests, payments = table_of(ChatRequest), table_of(ChatPayment)


def totals(
    session: Session,
    where: ColumnElement[bool],
    by: Sequence[Column],
    of: Sequence[Column] = (),
) -> dict[tuple[Any, ...], list[int]]:
    """For each value of `by`, the number of rows and then the sum of each of `of`."""
    # A subquery, since PostgreSQL cannot group by an expression that holds parameters.
    columns = [each.label(f"c{place}") for place, each in enumerate([*by, *of])]
    inner = list(select(*columns).where(where).subquery().c)
    keys, added = inner[: len(by)], inner[len(by) :]
    query = select(*keys, func.count(), *map(func.sum, added)).group_by(*keys)
    found = session.connection().execute(query)
    return {tuple(row[: len(by)]): list(map(int, row[len(by) :])) for row in found}


def count(session: Session, scope: Scope, *by: Column, table: Table = chats) -> Counter[Any]:
    """Keyed by the value of one column, or by a tuple for several. The first is never null."""
    found = totals(session, scope.where(table) & by[0].is_not(None), by)
    return Counter({key if len(by) > 1 else key[0]: sums[0] for key, sums in found.items()})


def money(session: Session, scope: Scope) -> dict[str, tuple[Decimal, Decimal]]:
    """What was refunded and what was credited, by currency."""
    c = payments.c
    found = totals(session, scope.where(payments), [c.currency], [c.refunded, c.credited])
    return {
        currency: (Decimal(refunded).scaleb(-MONEY_PLACES), Decimal(credited).scaleb(-MONEY_PLACES))
        for (currency,), (_, refunded, credited) in sorted(found.items())
    }


def reading(session: Session, scope: Scope) -> tuple[int, int, Decimal]:
    """Chats, tokens and US dollars."""
    query = select(func.count(), func.sum(chats.c.tokens), func.sum(chats.c.cost))
    number, tokens, cost = session.connection().execute(query.where(scope.where())).one()
    return number, int(tokens or 0), Decimal(cost or 0).scaleb(-COST_PLACES)


def waits(session: Session, scope: Scope, limits: Sequence[int]) -> Counter[int | None]:
    """Handoffs, by the first of `limits` that staff answered under. None is for no answer."""
    seconds = chats.c.response_seconds
    band = case(*((seconds < limit, limit) for limit in limits))
    found = totals(session, scope.where() & chats.c.queued, [band])
    return Counter({limit: number for (limit,), (number,) in found.items()})


def wait_of(session: Session, scope: Scope, share: float, answered: int) -> int:
    """The seconds within which that share of the `answered` handoffs had their answer."""
    seconds = chats.c.response_seconds
    query = select(seconds).where(scope.where(), seconds.is_not(None)).order_by(seconds)
    rank = math.ceil(round(share * answered, 6))
    return int(session.connection().execute(query.offset(rank - 1).limit(1)).scalar_one())
