"""The `address` intent. The country stays, since tax and the cost of shipping rest on it."""

from collections.abc import Sequence
from datetime import timedelta

import pycountry
from babel import Locale

from handrail import (
    Address,
    Addresses,
    Call,
    Choose,
    Field,
    HandOff,
    Intent,
    Order,
    Orders,
    Rule,
    Slot,
    Tool,
    Use,
)
from handrail_orders import unshipped

ADDRESS = Slot(
    "address",
    "new address",
    remember=True,
    form=[
        Field("name", "Name", autocomplete="name"),
        Field("line1", "Street address", autocomplete="address-line1"),
        Field("line2", "Apartment or floor", optional=True, autocomplete="address-line2"),
        Field("city", "City", autocomplete="address-level2"),
        Field("region", "State or province", optional=True, autocomplete="address-level1"),
        Field("postcode", "Postal code", autocomplete="postal-code"),
    ],
    why="I need the whole address, since it replaces the one on your order.",
)
LINES = {
    "ask.address": "Where should it go? For another country, please ask for a person.",
    "address.too-late": "Sorry, that order has already shipped, so I can't change its address.",
    "address.task": "Send order {{ order_id }} to: {{ address }}.",
    "address.read-back": "Send the order to a new address",
    "address.done": "Done! Your order will go to {{ address }}.",
}


def intent(examples: Sequence[str], *, possible: bool) -> Intent:
    by_staff = Rule(HandOff("address.task", tags=["address"]), needs=["address"])
    change = Rule(Use("change-address")) if possible else by_staff
    return Intent(
        "address",
        "Change delivery address",
        description="Have an order that has not shipped sent to another address.",
        not_for="The shop's own address, or the email or billing address on an account.",
        examples=examples,
        procedure=[Use("look-up-order"), Choose([*unshipped.rules("address.too-late"), change])],
        offered=possible,
    )


def tool(orders: Orders, shop: Addresses, locale: str) -> Tool:
    def wanted(order: Order, call: Call) -> Address:
        country = order.address.country if order.address else Locale.parse(locale).territory or ""
        region = _region_code(call["address"].get("region", ""), country)
        return Address(**call["address"] | {"region": region, "country": country})

    change = unshipped.Change(
        name="address",
        orders=orders,
        make=lambda order, call: shop.change_address(order, wanted(order, call)),
        is_made=lambda order, call: order.address == wanted(order, call),
        objection=lambda order, call: None,
    )
    about = "Change where an order that has not shipped is sent."
    return change.tool(
        "change-address", about, ["address"], identity="verified", key_lasts=timedelta.max
    )


def _region_code(typed: str, country: str) -> str:
    """What is not known here is left for the shop to judge."""
    regions = pycountry.subdivisions.get(country_code=country)  # type: ignore[no-untyped-call]
    for region in regions or ():
        code: str = region.code.partition("-")[2]
        if typed.casefold().replace(".", "") in (region.name.casefold(), code.casefold()):
            return code
    return typed
