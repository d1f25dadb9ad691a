"""Shopify's export: a row for each item, and the order's own values on the first."""

import re
from collections.abc import Sequence
from decimal import Decimal

from handrail.importing.order_rows import OrderRows, Row
from handrail.importing.sales import Line, Sale, State
from handrail.service.orders import NOTHING

PAID = ("paid", "partially_refunded", "refunded")
UNPAID = ("pending", "authorized", "partially_paid", "unpaid", "due", "voided", "expired")


def sale(rows: OrderRows) -> Sale | None:
    total, subtotal = rows.amount("total", needed=True), rows.amount("subtotal")
    discount, tax, shipping = rows.amount("discount"), rows.amount("tax"), rows.amount("shipping")
    lines = _lines(rows, rows.rows)
    if sum(line.net for line in lines) > (subtotal or total) + discount:
        lines = _lines(rows, rows.once())
    if not lines:
        return None
    listed = sum((line.price * line.quantity for line in lines), NOTHING)
    net = sum((line.net for line in lines), NOTHING)
    rows.check_whole(listed, subtotal, sum(line.quantity for line in lines))
    # A code for free shipping leaves Shipping as it was, and is counted in Discount Amount.
    if shipping and subtotal and discount - (listed - subtotal) == shipping:
        discount, shipping = discount - shipping, NOTHING
    discount = max(discount - (listed - net), NOTHING)
    shipping_tax = NOTHING
    if total > net - discount + shipping + rows.amount("fees"):
        taxed = sum(line.tax_weight for line in lines) * (1 - discount / net if net else NOTHING)
        shipping_tax = _tax_on_shipping(rows, tax, taxed, shipping)
    status = rows.text("status").casefold().replace(" ", "_")
    unpaid = rows.amount("outstanding") if status in (*PAID, "partially_paid") else total
    if status == "partially_paid" and not unpaid:
        unpaid = total
    return Sale(
        number=rows.number,
        email=rows.email,
        currency=rows.currency,
        created=rows.created,
        shipped=rows.moment("shipped_at"),
        state=_state(rows, status),
        unknown_status="" if status in PAID + UNPAID else status,
        lines=lines,
        total=total,
        discount=discount,
        tax=tax - shipping_tax,
        charges=shipping + shipping_tax + rows.amount("fees"),
        refunded=total if status == "refunded" else abs(rows.amount("refunded")),
        unpaid=max(unpaid, NOTHING),
        high_risk=rows.text("risk").casefold() == "high",
        speed=rows.text("speed"),
        address=rows.address,
        id=rows.reference("id"),
        payment=rows.reference("payment"),
    )


def _lines(rows: OrderRows, chosen: Sequence[Row]) -> list[Line]:
    lines = []
    for row in chosen:
        name, price = rows.text("item", row, needed=True), rows.amount("price", row, needed=True)
        if quantity := rows.units(rows.text("quantity", row)):
            net = max(price * quantity - abs(rows.amount("line_discount", row)), NOTHING)
            exempt = rows.text("taxable", row).casefold() in ("false", "falsch", "faux", "falso")
            weight = NOTHING if exempt else net
            lines.append(
                Line(name=name, quantity=quantity, price=price, net=net, tax_weight=weight)
            )
    return lines


def _tax_on_shipping(rows: OrderRows, tax: Decimal, taxed: Decimal, shipping: Decimal) -> Decimal:
    """No column has it, but a tax's name ends in its rate, which shows if shipping was taxed."""
    if not (tax and shipping):
        return NOTHING
    names = {row.cells.get(f"tax_name_{n}", "") for row in rows.rows for n in range(1, 6)}
    rates = [found[1] for name in names if (found := re.search(r"(\d\d?(\.\d+)?) ?%$", name))]
    rate = sum(map(Decimal, rates), NOTHING) / 100
    was_taxed = abs(tax - rate * (taxed + shipping)) < abs(tax - rate * taxed)
    return min(rate * shipping, tax) if was_taxed else NOTHING


def _state(rows: OrderRows, status: str) -> State:
    fulfilment = rows.text("fulfilment").casefold()
    if rows.text("cancelled_at") or status == "voided" or fulfilment == "restocked":
        return "cancelled"
    if fulfilment.startswith(("fulfilled", "partial")):
        return "shipped"
    return "cancelled" if status == "refunded" else "unshipped"
