"""WooCommerce's exports: items packed into the cells of one row, or a row for each item."""

import html
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from handrail.importing.layouts import PACKED
from handrail.importing.order_rows import OrderRows, Row
from handrail.importing.sales import Line, Sale, State
from handrail.service.orders import NOTHING
from handrail.sheets import BadRow

DRAFTS = ("checkout-draft", "draft", "auto-draft", "trash")
# The state, and whether it has been paid for. Tracking plugins add the last three.
STATUSES: dict[str, tuple[State, bool]] = {
    "pending": ("unshipped", False),
    "pending-payment": ("unshipped", False),
    "on-hold": ("unshipped", False),
    "processing": ("unshipped", True),
    "completed": ("shipped", True),
    "refunded": ("cancelled", True),
    "cancelled": ("cancelled", False),
    "failed": ("cancelled", False),
    "shipped": ("shipped", True),
    "partial-shipped": ("shipped", True),
    "delivered": ("delivered", True),
}
# A bar that no key follows is part of a name.
_NEXT_KEY = re.compile(r"\|(?=[a-z_]+:)")


def sale(rows: OrderRows) -> Sale | None:
    status = re.sub("[ _]", "-", rows.text("status", needed=True).casefold()).removeprefix("wc-")
    if status in DRAFTS:
        return None
    total, lines = rows.amount("total", needed=True), list(_lines(rows, rows.rows))
    if sum(line.net for line in lines) > total:
        lines = list(_lines(rows, rows.once()))
    if not lines:
        return None
    refunded = total if status == "refunded" else _refunded(rows, lines)
    if not refunded:  # After a refund, one layout counts only the units that were kept.
        listed = sum(line.net for line in lines) + rows.amount("discount")
        rows.check_whole(listed, rows.amount("subtotal"), sum(line.quantity for line in lines))
    state, paid = STATUSES.get(status, ("unshipped", False))
    completed, paid_at = rows.moment("shipped_at"), rows.moment("paid_at")
    # A fee below zero is a discount, which the items share.
    fees, fee_tax = (max(rows.amount(field), NOTHING) for field in ("fees", "fee_tax"))
    other_tax = rows.amount("shipping_tax") + fee_tax
    item_tax = sum(line.tax_weight for line in lines) or rows.amount("tax") - other_tax
    return Sale(
        number=rows.number,
        email=rows.email,
        currency=rows.currency,
        created=rows.created,
        shipped=completed,
        state="shipped" if completed and status == "refunded" else state,
        unknown_status="" if status in STATUSES else status,
        lines=lines,
        total=total,
        tax=max(item_tax, NOTHING),
        charges=rows.amount("shipping") + fees + other_tax,
        refunded=refunded,
        unpaid=NOTHING if paid or paid_at else total,
        speed=rows.text("speed"),
        address=rows.address,
        id=rows.reference("id"),
        payment=rows.reference("payment"),
    )


def _refunded(rows: OrderRows, lines: Sequence[Line]) -> Decimal:
    each = re.findall(r"(?:^|;)amount:-?(\d{1,12}(?:\.\d+)?)", rows.text("refunds"))
    on_items = sum((line.refunded for line in lines), NOTHING)
    return max(abs(rows.amount("refunded")), sum(map(Decimal, each), NOTHING), on_items)


def _lines(rows: OrderRows, chosen: Sequence[Row]) -> Iterator[Line]:
    for row in chosen:
        packed = [field for field, cell in row.cells.items() if cell and field.startswith(PACKED)]
        for field in sorted(packed, key=lambda field: int(field.removeprefix(PACKED))):
            if not (cell := rows.text(field, row)).startswith("giftcard-"):
                yield _unpacked(rows, cell, rows.heading(field))
        if not packed and (row.cells.get("item") or row.cells.get("quantity")):
            yield _in_columns(rows, row)


def _in_columns(rows: OrderRows, row: Row) -> Line:
    kept = rows.units(rows.text("quantity", row))
    quantity = kept or 1
    if "line_total" in row.cells:
        net = rows.amount("line_total", row, needed=True)
    else:
        net = rows.amount("price", row, needed=True) * quantity
    return Line(
        name=html.unescape(rows.text("item", row, needed=True)),
        quantity=quantity,
        price=net / quantity,
        net=net,
        tax_weight=abs(rows.amount("line_tax", row)),
        refunded=abs(rows.amount("line_refunded", row)),
        returned=min(rows.units(rows.text("returned", row) or "0"), quantity) if kept else 1,
    )


def _unpacked(rows: OrderRows, cell: str, column: str) -> Line:
    # The first of a key counts, since what a customer typed comes later, among the meta.
    pairs = (part.partition(":") for part in reversed(_NEXT_KEY.split(cell)))
    values = {key.casefold(): value.strip() for key, _, value in pairs}
    fix = "Write it as name:Camp chair|quantity:1|total:59.00."
    if lacking := [key for key in ("name", "quantity", "total") if not values.get(key)]:
        raise BadRow(f"its {column} has no {lacking[0]}", fix)

    def amount(key: str) -> Decimal:
        # A spreadsheet leaves the inside of a cell alone, so the file's decimal mark is no guide.
        if not re.fullmatch(r"\d{1,12}([.,]\d+)?", text := values.get(key) or "0"):
            raise BadRow(f"the {key} in its {column} is {text[:40]!r}, not an amount", fix)
        return Decimal(text.replace(",", "."))

    if not (quantity := rows.units(values["quantity"])):
        raise BadRow(f"the quantity in its {column} is 0", "Empty that cell.")
    return Line(
        name=html.unescape(values["name"]),
        quantity=quantity,
        price=amount("total") / quantity,
        net=amount("total"),
        tax_weight=amount("tax"),
        refunded=amount("refunded"),
    )
