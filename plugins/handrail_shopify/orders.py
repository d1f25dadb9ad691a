"""Turns Shopify's order into Handrail's."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import tzinfo
from decimal import Decimal
from typing import Literal

from handrail import Address, Item, Money, Order
from handrail_remote.orders import distinct_name
from handrail_shopify.admin import Json
from handrail_shopify.parcels import day, on_its_way
from handrail_shopify.refunds import amount, noted, paid_out, payouts, still_held

NOTHING = Decimal(0)


def read_order(found: Json, lines: list[Json], zone: tzinfo) -> Order:
    items = list(_items(found, lines))
    order = Order(
        id=found["id"],
        number=found["name"],
        email=found["email"],
        items=items,
        state="unshipped",
        speed=(found["shippingLine"] or {}).get("title", ""),
        placed_on=day(found["processedAt"], zone),
        address=_address(found["shippingAddress"]),
        shipping=max(amount(found["totalPriceSet"]) - sum(i.price.amount for i in items), NOTHING),
        goodwill=_goodwill(found["refunds"], items),
        refundable=still_held(found),
        payouts=[
            payout
            for refund in found["refunds"]
            for payout in payouts(refund, day(refund["processedAt"], zone))
        ],
        risk=_risk(found),
    )
    order = on_its_way(order, found, zone)
    return replace(order, state="cancelled") if found["cancelledAt"] else order


def _items(found: Json, lines: list[Json]) -> Iterator[Item]:
    names: list[str] = []
    for line in lines:
        names.append(name := distinct_name(line["name"], names))
        partial = (
            paid_out(refund)
            for refund in found["refunds"]
            if noted(refund, "kind") == "partial" and noted(refund, "line") == line["id"]
        )
        yield Item(
            id=line["id"],
            name=name,
            price=_price(line, found["taxesIncluded"]),
            quantity=line["quantity"],
            # Units in a return stay refundable until they are refunded, so they count once.
            returned=line["quantity"] - line["refundableQuantity"],
            partly_refunded=sum(partial, NOTHING),
            gift_card=line["isGiftCard"],
        )


def _price(line: Json, taxes_included: bool) -> Money:
    # The line's own discounted total leaves out discounts on the whole order; these have all.
    price = amount(line["originalTotalSet"])
    price -= sum(amount(each["allocatedAmountSet"]) for each in line["discountAllocations"])
    if not taxes_included:
        price += sum(amount(each["priceSet"]) for each in line["taxLines"])
    return Money(price, line["originalTotalSet"]["presentmentMoney"]["currencyCode"])


def _goodwill(refunds: list[Json], items: list[Item]) -> Decimal:
    """Refunds that name no item, and what the others paid beyond their items, such as shipping."""
    on_items = on_order = NOTHING
    for refund in refunds:
        if refund["refundLineItems"]["nodes"] or noted(refund, "line"):
            on_items += paid_out(refund)
        else:
            on_order += paid_out(refund)
    return on_order + max(on_items - sum(item.paid_back() for item in items), NOTHING)


def _risk(found: Json) -> Literal["disputed", "high"] | None:
    if found["disputes"]:
        return "disputed"
    levels = [each["riskLevel"] for each in found["risk"]["assessments"]]
    return "high" if "HIGH" in levels or found["risk"]["recommendation"] == "CANCEL" else None


def _address(found: Json | None) -> Address | None:
    if not found:
        return None
    text = {key: value or "" for key, value in found.items()}
    return Address(
        name=text["name"],
        line1=text["address1"],
        line2=text["address2"],
        city=text["city"],
        region=text["provinceCode"],
        postcode=text["zip"],
        country=text["countryCodeV2"],
    )
