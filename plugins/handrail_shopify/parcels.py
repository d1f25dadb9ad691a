"""Where an order's goods are, from its fulfilments."""

from dataclasses import replace
from datetime import date, datetime, tzinfo

from handrail import Order, Parcel
from handrail_shopify.admin import Json


def on_its_way(order: Order, found: Json, zone: tzinfo) -> Order:
    parcels = [each for each in found["fulfillments"] if each["status"] == "SUCCESS"]
    if not parcels:
        if found["displayFulfillmentStatus"] == "FULFILLMENT_NOT_REQUIRED":
            return replace(order, state="delivered", delivered_on=order.placed_on)
        return order
    awaited = [each for each in parcels if not _arrival(each)]
    latest = max(awaited or parcels, key=lambda each: each["createdAt"])
    tracking: Json = next(iter(latest["trackingInfo"]), {})
    order = replace(
        order,
        state="shipped",
        shipped_on=day(latest["createdAt"], zone),
        tracking=tracking.get("number"),
        tracking_link=tracking.get("url"),
        parcels=_parcels(order, parcels, zone),
    )
    if awaited or found["displayFulfillmentStatus"] != "FULFILLED":
        return order
    return replace(order, state="delivered", delivered_on=day(max(map(_arrival, parcels)), zone))


def _parcels(order: Order, fulfilments: list[Json], zone: tzinfo) -> list[Parcel]:
    names, parcels = {item.id: item.name for item in order.items}, []
    for each in sorted(fulfilments, key=lambda each: each["createdAt"]):
        lines, expected = each["fulfillmentLineItems"], each["estimatedDeliveryAt"]
        if lines["pageInfo"]["hasNextPage"]:
            return []  # With part of a list, goods that were sent would look as if they were not.
        packed = (line for line in lines["nodes"] if line["quantity"])
        parcel = Parcel(
            contents={names[line["lineItem"]["id"]]: line["quantity"] for line in packed},
            shipped_on=day(each["createdAt"], zone),
            expected_on=day(expected, zone) if expected else None,
            delivered_on=day(arrival, zone) if (arrival := _arrival(each)) else None,
            tracking=next((info["number"] for info in each["trackingInfo"]), None),
        )
        parcels.append(parcel)
    return parcels


def _arrival(parcel: Json) -> str:
    """A parcel that was collected, or marked as delivered by hand, may have no date of delivery."""
    arrived = parcel["displayStatus"] in ("DELIVERED", "PICKED_UP")
    return str(parcel["deliveredAt"] or (parcel["updatedAt"] if arrived else ""))


def day(moment: str, zone: tzinfo) -> date:
    return datetime.fromisoformat(moment).astimezone(zone).date()
