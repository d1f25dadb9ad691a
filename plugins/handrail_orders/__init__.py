"""Looks up orders, says where they are, and changes or cancels those that have not shipped."""

import re
import tomllib
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Self

from pydantic import BaseModel, Field, model_validator

from handrail import (
    Addresses,
    Cancellations,
    Card,
    OrderHistory,
    Orders,
    Provider,
    Service,
    Setup,
    Shipping,
    Slot,
    hookimpl,
)
from handrail_orders import (
    address,
    cancelling,
    cards,
    look_up,
    missing,
    parcels,
    shipping,
    tracking,
)

EXAMPLES = tomllib.loads((files(__name__) / "examples.toml").read_text("utf-8"))


class Settings(BaseModel):
    order_pattern: re.Pattern[str] = Field(re.compile(r"\d{10}"), examples=["LH-[0-9]{5}"])
    order_hint: str = "is ten digits long, and is in your confirmation email"
    dispatch_days: int = Field(7, ge=0, le=365)
    transit_days: int = Field(10, ge=0, le=365)

    @model_validator(mode="after")
    def hint_fits_pattern(self) -> Self:
        if self.model_fields_set == {"order_pattern"}:
            self.order_hint = "is in your confirmation email"
        return self


def build(setup: Setup[Settings]) -> Service:
    orders, carrier = setup.back_end(Orders), setup.find_back_end(Shipping)
    canceller, addresses = setup.find_back_end(Cancellations), setup.find_back_end(Addresses)
    history = setup.find_back_end(OrderHistory)
    settings = setup.settings
    timetable = parcels.Timetable(setup.today, settings.dispatch_days, settings.transit_days)
    say_where_it_is = tracking.say_where_it_is(setup.cards["tracking"])
    order_id = Slot(
        "order_id",
        "order number",
        pattern=setup.settings.order_pattern.pattern,
        hint=setup.settings.order_hint,
        why="The order number lets me find the right order.",
        listed_by=look_up.LIST_ORDERS if history else None,
    )
    return Service(
        intents=[
            tracking.intent(EXAMPLES["track"], say_where_it_is),
            shipping.intent(EXAMPLES, possible=bool(carrier)),
            cancelling.intent(EXAMPLES["cancel"], possible=bool(canceller)),
            address.intent(EXAMPLES["address"], possible=bool(addresses)),
            missing.not_received(EXAMPLES["not-received"], say_where_it_is),
            missing.missing_item(EXAMPLES["missing-item"]),
        ],
        slots=[
            order_id,
            look_up.EMAIL,
            look_up.AMOUNT,
            look_up.REFUNDABLE,
            address.ADDRESS,
            missing.ITEM,
            missing.received_slot(EXAMPLES),
            shipping.speed_slot(EXAMPLES),
        ],
        tools=[
            look_up.tool(orders, timetable, setup.cards["order"]),
            parcels.list_tool(orders, setup.locale),
            *([look_up.list_tool(history)] if history else []),
            *([shipping.tool(orders, carrier)] if carrier else []),
            *([cancelling.tool(orders, canceller)] if canceller else []),
            *([address.tool(orders, addresses, setup.locale)] if addresses else []),
        ],
        lines=look_up.LINES
        | tracking.LINES
        | shipping.LINES
        | cancelling.LINES
        | address.LINES
        | missing.LINES,
    )


@hookimpl
def handrail_cards() -> Provider[Mapping[str, Callable[..., Card]]]:
    return Provider(cards.build, settings=Settings)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Settings, rehearses=True)
