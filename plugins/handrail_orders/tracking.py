"""The `track` intent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from handrail import Card, Choose, Intent, Rule, Say, Use
from handrail_orders import missing

LINES = {
    "track.unshipped": (
        "{% if as_of %}Our records don't show that your order has shipped. They were last updated "
        "on {{ as_of }}.{% else %}Your order hasn't shipped yet.{% endif %}"
        "{% if current_speed %} It will go by {{ current_speed }} shipping.{% endif %}"
    ),
    "track.shipped": (
        # Many shops never hear of a delivery, so it may have arrived long ago.
        "Your order {% if shipped_on %}shipped on {{ shipped_on }}"
        "{% else %}has shipped{% endif %}."
        "{% if tracking %} The tracking number is {{ tracking }}.{% endif %}"
    ),
    "track.split": "It's coming in more than one parcel.",
    "track.on-time": "It's due by {{ due_on }}. If it's not there by then, we'll chase it.",
    "track.delivered": (
        "Your order was delivered{% if delivered_on %} on {{ delivered_on }}{% endif %}."
        "{% if tracking %} The tracking number is {{ tracking }}.{% endif %}"
    ),
}


def say_where_it_is(tracking_card: Callable[..., Card]) -> list[Use | Choose]:
    def steps(known: Mapping[str, Any]) -> Card:
        return tracking_card(
            known["state"],
            shipped_on=known["shipped_on"],
            delivered_on=known["delivered_on"],
            tracking=known["tracking"],
            link=known["tracking_link"],
        )

    say_the_state = Choose(
        [
            Rule(Say("order.cancelled"), when=lambda known: known["state"] == "cancelled"),
            Rule(
                Say("track.unshipped", card=steps), when=lambda known: known["state"] == "unshipped"
            ),
            Rule(Say("track.shipped", card=steps), when=lambda known: known["state"] == "shipped"),
            Rule(Say("track.delivered", card=steps)),
        ]
    )
    parcels = Choose([Rule(Use("list-parcels"), when=lambda known: known["split"])], otherwise="")
    return [Use("look-up-order"), say_the_state, parcels]


def intent(examples: Sequence[str], say_where_it_is: Sequence[Use | Choose]) -> Intent:
    def waiting(state: str) -> Callable[[Mapping[str, Any]], bool]:
        return lambda known: known["state"] == state and known.get("received") == "no"

    # The shop may not have heard of a delivery, so only the customer knows that it is late.
    if_not_come = Choose(
        [Rule(missing.LATE, when=waiting("shipped"), needs=["received"])], otherwise=""
    )
    follow_up = [
        Rule(missing.LATE, when=lambda known: known["days_late"] and known["state"] == "unshipped"),
        Rule(if_not_come, when=lambda known: known["days_late"] > 0),
        Rule(missing.NOT_RECEIVED, when=waiting("delivered"), listens=["received"]),
        Rule(
            Say("track.on-time"), when=lambda known: waiting("shipped")(known) and known["due_on"]
        ),
    ]
    return Intent(
        "track",
        "Track an order",
        description="Find out where an order is, whether it has shipped, or why it is late.",
        not_for="Changing how fast an order is shipped.",
        examples=examples,
        procedure=[*say_where_it_is, Choose(follow_up, otherwise="")],
        kin=missing.KIN,
    )
