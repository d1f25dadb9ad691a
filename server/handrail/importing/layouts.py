"""The exports that are understood, and which column of each holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

PACKED = "packed item "
"""With a number, the field of a column that holds a whole item."""
DATES = ("created", "paid_at", "shipped_at", "cancelled_at")
AMOUNTS = (
    *("total", "subtotal", "discount", "tax", "shipping", "shipping_tax", "fees", "fee_tax"),
    *("refunded", "outstanding", "price", "line_total", "line_tax", "line_discount"),
)


@dataclass(frozen=True)
class Layout:
    shop: str
    headings: Mapping[str, str]
    """By field. Of several, split by a bar, the first that the file has is used."""
    needs: Sequence[str]

    def columns(self, header: Sequence[str]) -> dict[str, int]:
        """The place of each field that the header has."""
        places = {_bare(name): place for place, name in enumerate(header)}
        found = {
            field: places[name]
            for field, headings in self.headings.items()
            for name in map(_bare, reversed(headings.split("|")))
            if name in places
        }
        for name, place in places.items():
            if packed := re.fullmatch(r"lineitem(\d+)", name):
                found[PACKED + packed[1]] = place
        return found

    def lacks(self, columns: Mapping[str, int]) -> list[str]:
        is_packed = any(field.startswith(PACKED) for field in columns)
        had = {*columns, *(("item", "quantity") if is_packed else ())}
        if is_packed or "line_total" in columns:
            had.add("price")
        return [self.heading(field) for field in self.needs if field not in had]

    def heading(self, field: str) -> str:
        return self.headings.get(field, field.replace(PACKED, "line_item_")).partition("|")[0]


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


_NEEDS = ("number", "email", "created", "status", "total", "item", "quantity", "price")
SHOPIFY = Layout(
    "Shopify",
    {
        "number": "Name",
        "id": "Id",
        "email": "Email",
        "status": "Financial Status",
        "fulfilment": "Fulfillment Status",
        "created": "Created at",
        "shipped_at": "Fulfilled at",
        "cancelled_at": "Cancelled at|Canceled at",
        "currency": "Currency",
        "total": "Total",
        "subtotal": "Subtotal",
        "discount": "Discount Amount",
        "tax": "Taxes",
        **{f"tax_name_{n}": f"Tax {n} Name" for n in range(1, 6)},
        "shipping": "Shipping",
        "fees": "Duties",
        "refunded": "Refunded Amount",
        "outstanding": "Outstanding Balance",
        "payment": "Payment Reference|Payment ID",
        "risk": "Risk Level",
        "speed": "Shipping Method",
        "name": "Shipping Name",
        "line1": "Shipping Address1",
        "line2": "Shipping Address2",
        "city": "Shipping City",
        "region": "Shipping Province",
        "postcode": "Shipping Zip",
        "country": "Shipping Country",
        "item": "Lineitem name",
        "quantity": "Lineitem quantity",
        "price": "Lineitem price",
        "line_discount": "Lineitem discount",
        "taxable": "Lineitem taxable",
    },
    (*_NEEDS, "fulfilment"),
)
# WooCommerce has no export of its own. WebToffee's headings come first, then AlgolPlus's.
WOOCOMMERCE = Layout(
    "WooCommerce",
    {
        "number": "order_number|order_id",
        "id": "order_id",
        "email": "billing_email|Email (Billing)|customer_email",
        "status": "status|Order Status",
        "created": "order_date",
        "paid_at": "paid_date",
        "shipped_at": "completed_date|meta:_date_completed",
        "currency": "order_currency|Currency",
        "total": "order_total|Order Total Amount",
        "subtotal": "order_subtotal|Order Subtotal Amount",
        "discount": "discount_total|Cart Discount Amount",
        "tax": "tax_total|Order Total Tax Amount",
        "shipping": "shipping_total|Order Shipping Amount",
        "shipping_tax": "shipping_tax_total",
        "fees": "fee_total",
        "fee_tax": "fee_tax_total",
        "refunded": "refunded_total|Order Refund Amount",
        "refunds": "refund_items",
        "payment": "transaction_id",
        "speed": "shipping_method|Shipping Method Title",
        "name": "shipping_first_name|First Name (Shipping)",
        "last_name": "shipping_last_name|Last Name (Shipping)",
        "line1": "shipping_address_1|Address 1&2 (Shipping)",
        "line2": "shipping_address_2",
        "city": "shipping_city|City (Shipping)",
        "region": "shipping_state|State Code (Shipping)",
        "postcode": "shipping_postcode|Postcode (Shipping)",
        "country": "shipping_country|Country Code (Shipping)",
        "item": "item_name|Name",
        "quantity": "item_quantity|Quantity|Quantity (- Refund)",
        "price": "Item Cost",
        "line_total": "item_total|Order Line (w/o tax)",
        "line_tax": "item_total_tax|Order Line Tax",
        "line_refunded": "item_refunded|Order Line Total Refunded",
        "returned": "item_refunded_qty",
    },
    _NEEDS,
)
LAYOUTS = (SHOPIFY, WOOCOMMERCE)
