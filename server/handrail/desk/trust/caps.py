"""Holds a payout against what its customer and its store have had already."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import ColumnElement, func, select
from sqlmodel import Session

from handrail.desk.stores import Store
from handrail.service.money import Money
from handrail.storage.reports import MONEY_PLACES
from handrail.storage.tables import table_of
from handrail.storage.trust import Reservation

_rows = table_of(Reservation).c


def objections(session: Session, store: Store, new: Reservation) -> list[str]:
    """Why staff must approve it, if they must."""
    # A call that is taken up again after a crash has its own reservation among the rows.
    others = (_rows.store == store.id) & (_rows.call != new.call)
    return [*_over_caps(session, store, new, others), *_repeats(session, store, new, others)]


def _over_caps(
    session: Session, store: Store, new: Reservation, others: ColumnElement[bool]
) -> Iterator[str]:
    rules, currency = store.trust, store.settings.currency
    if rules.customer_daily_cap is None and rules.store_daily_cap is None:
        return
    if new.currency != currency:
        yield f"It is in {new.currency}, and the daily caps are in {currency}."
        return
    today = others & (_rows.day == new.day) & (_rows.currency == currency)
    for whose, cap, rows in (
        ("to this customer", rules.customer_daily_cap, today & (_rows.customer == new.customer)),
        ("by the store", rules.store_daily_cap, today),
    ):
        so_far = int(session.scalar(select(func.sum(_rows.amount)).where(rows)) or 0)
        total = Decimal(so_far + new.amount).scaleb(-MONEY_PLACES)
        if cap is not None and total > cap:
            made, most = (Money(x, currency).format(store.settings.locale) for x in (total, cap))
            yield f"It makes {made} paid {whose} today, above the daily cap of {most}."


def _repeats(
    session: Session, store: Store, new: Reservation, others: ColumnElement[bool]
) -> Iterator[str]:
    most, days = store.trust.most_claims, store.trust.claim_days
    theirs = (_rows.customer == new.customer) & (_rows.subject != new.subject)
    query = select(func.count(_rows.subject.distinct()))
    earlier = session.scalar(query.where(others, theirs, _rows.day > new.day - timedelta(days)))
    if most is not None and earlier and earlier >= most:
        orders = f"{earlier} other order{'s' * (earlier != 1)}"
        yield f"This customer has been paid back on {orders} in the last {days} days."
