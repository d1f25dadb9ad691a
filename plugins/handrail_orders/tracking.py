"""The `track` intent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from handrail import Card, Choose, Intent, Rule, Say, Use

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
    "track.delivered": (
        "Your order was delivered{% if delivered_on %} on {{ delivered_on }}{% endif %}."
        "{% if tracking %} The tracking number is {{ tracking }}.{% endif %}"
    ),
}


def intent(examples: Mapping[str, Sequence[str]], tracking_card: Callable[..., Card]) -> Intent:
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
    return Intent(
        "track",
        "Track an order",
        description="Find out where an order is, or whether it has shipped.",
        not_for="Changing how fast an order is shipped.",
        examples=examples["track"],
        procedure=[Use("look-up-order"), say_the_state],
    )
