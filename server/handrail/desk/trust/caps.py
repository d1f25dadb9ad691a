"""Holds a payout against what its customer and its store have had already."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import bindparam, func, select
from sqlmodel import Session

from handrail.desk.plurals import counted
from handrail.desk.stores import Store
from handrail.service.money import Money
from handrail.storage.reports import MONEY_PLACES
from handrail.storage.statements import Statement
from handrail.storage.tables import table_of
from handrail.storage.trust import Reservation

_rows = table_of(Reservation).c
# A call that is taken up again after a crash has its own reservation among the rows.
_others = (_rows.store == bindparam("store")) & (_rows.call != bindparam("call"))
_theirs = _rows.customer == bindparam("customer")
_today = select(func.sum(_rows.amount)).where(
    _others, _rows.day == bindparam("day"), _rows.currency == bindparam("currency")
)
_STORES_DAY, _CUSTOMERS_DAY = Statement(_today), Statement(_today.where(_theirs))
_EARLIER = Statement(
    select(func.count(_rows.subject.distinct())).where(
        _others, _theirs, _rows.subject != bindparam("subject"), _rows.day > bindparam("since")
    )
)


def objections(session: Session, store: Store, new: Reservation) -> list[str]:
    """Why staff must approve it, if they must."""
    return [*_over_caps(session, store, new), *_repeats(session, store, new)]


def _over_caps(session: Session, store: Store, new: Reservation) -> Iterator[str]:
    rules, currency = store.trust, store.settings.currency
    if rules.customer_daily_cap is None and rules.store_daily_cap is None:
        return
    if new.currency != currency:
        yield f"It is in {new.currency}, and the daily caps are in {currency}."
        return
    for whose, cap, paid in (
        ("to this customer", rules.customer_daily_cap, _CUSTOMERS_DAY),
        ("by the store", rules.store_daily_cap, _STORES_DAY),
    ):
        if cap is None:
            continue
        so_far = int(paid.value(session, **new.model_dump()) or 0)
        total = Decimal(so_far + new.amount).scaleb(-MONEY_PLACES)
        if total > cap:
            made, most = (Money(x, currency).format(store.settings.locale) for x in (total, cap))
            yield f"It makes {made} paid {whose} today, above the daily cap of {most}."


def _repeats(session: Session, store: Store, new: Reservation) -> Iterator[str]:
    most, days = store.trust.most_claims, store.trust.claim_days
    earlier = _EARLIER.value(session, since=new.day - timedelta(days), **new.model_dump())
    if most is not None and earlier and earlier >= most:
        orders = counted(earlier, "other order")
        yield f"This customer has been paid back on {orders} in the last {days} days."
