"""Turns WooCommerce's order and refunds into an `Order`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, tzinfo
from decimal import Decimal
from typing import Literal

from markupsafe import Markup

from handrail import Address, Item, Money, Order, PastPayout
from handrail_remote.orders import distinct_name
from handrail_woocommerce.records import Contact, Line, Refund, WooOrder

State = Literal["unshipped", "shipped", "delivered", "cancelled"]
STATES: dict[str, State] = {
    "pending": "unshipped",
    "failed": "unshipped",
    "on-hold": "unshipped",
    "processing": "unshipped",
    "completed": "shipped",
    "cancelled": "cancelled",
    "refunded": "cancelled",
    # The rest are added by shipment-tracking plugins.
    "partial-shipped": "shipped",
    "shipped": "shipped",
    "delivered": "delivered",
}
NEVER_PLACED = ("checkout-draft", "auto-draft", "trash")
ZERO = Decimal(0)


def to_order(woo: WooOrder, refunds: Sequence[Refund], state: State, zone: tzinfo) -> Order:
    def day(moment: datetime | None) -> date | None:
        return moment.replace(tzinfo=UTC).astimezone(zone).date() if moment else None

    if woo.status == "refunded" and woo.date_completed_gmt:
        state = "shipped"  # A full refund overwrites the status.
    items: list[Item] = []
    on_items = ZERO
    for line, price in zip(woo.line_items, _prices(woo), strict=True):
        back = [each for refund in refunds for each in refund.line_items if each.refunds(line)]
        paid_back = sum((abs(each.with_tax) for each in back), ZERO)
        on_items += paid_back
        name = distinct_name(Markup(line.name).striptags(), (each.name for each in items))
        item = Item(name=name, price=Money(price, woo.currency), id=str(line.id))
        item = replace(item, product=str(line.product_id or ""))
        item = _with_units(item, line, sum((abs(each.quantity) for each in back), ZERO))
        beyond_returns = max(paid_back - item.worth(item.returned), ZERO)
        items.append(replace(item, partly_refunded=beyond_returns))
    left = state in ("shipped", "delivered")
    return Order(
        number=woo.number,
        email=woo.billing.email,
        items=items,
        state=state,
        placed_on=day(woo.date_created_gmt),
        # No date is kept for a custom status, and the last change is the nearest to it.
        shipped_on=day(woo.date_completed_gmt or woo.date_modified_gmt) if left else None,
        address=_address(woo.shipping),
        shipping=woo.total - sum(each.price.amount for each in items),
        goodwill=max(woo.refunded - on_items, ZERO),
        refundable=woo.refundable,
        id=str(woo.id),
        payment=woo.transaction_id,
        payouts=[
            PastPayout(
                amount=Money(each.amount, woo.currency),
                on=day(each.date_created_gmt),
                status="pending" if each.is_unconfirmed else "paid",
            )
            for each in reversed(refunds)
            if each.amount
        ],
    )


def rounded(amount: Decimal, currency: str) -> Decimal:
    return Decimal(str(Money(amount, currency)))


def _prices(woo: WooOrder) -> Iterator[Decimal]:
    """Coupons are already off each line. Negative fees and gift cards are shared out here."""
    listed = sum((line.with_tax for line in woo.line_items), ZERO)
    off = sum(min(fee.with_tax, ZERO) for fee in woo.fee_lines)
    paid = max(min(listed + off, woo.total), ZERO)
    so_far = shared = ZERO
    for line in woo.line_items:
        so_far += line.with_tax
        before, shared = shared, rounded(so_far * paid / (listed or 1), woo.currency)
        yield shared - before


def _with_units(item: Item, line: Line, returned: Decimal) -> Item:
    if line.quantity % 1:  # Sold by weight or length, so it is returned whole.
        return replace(item, returned=int(returned >= line.quantity))
    return replace(item, quantity=int(line.quantity), returned=int(returned))


def _address(to: Contact) -> Address | None:
    if not to.address_1:
        return None
    return Address(
        name=f"{to.first_name} {to.last_name}".strip(),
        line1=to.address_1,
        line2=to.address_2,
        city=to.city,
        region=to.state,
        postcode=to.postcode,
        country=to.country,
    )


def to_contact(address: Address) -> dict[str, str]:
    first_name, _, last_name = address.name.rpartition(" ")
    return {
        "first_name": first_name,
        "last_name": last_name,
        "address_1": address.line1,
        "address_2": address.line2,
        "city": address.city,
        "state": address.region,
        "postcode": address.postcode,
        "country": address.country,
    }
