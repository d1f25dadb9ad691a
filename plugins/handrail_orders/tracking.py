"""The `track` intent."""

from collections.abc import Mapping, Sequence

from handrail import Choose, Intent, Rule, Say, Use

LINES = {
    "track.unshipped": "Your order hasn't shipped yet. It will go by {{ current_speed }} shipping.",
    "track.shipped": (
        "Your order shipped{% if shipped_on %} on {{ shipped_on }}{% endif %} and is on its way."
        "{% if tracking %} The tracking number is {{ tracking }}.{% endif %}"
    ),
    "track.delivered": (
        "Your order was delivered{% if delivered_on %} on {{ delivered_on }}{% endif %}."
        "{% if tracking %} The tracking number is {{ tracking }}.{% endif %}"
    ),
}


def intent(examples: Mapping[str, Sequence[str]]) -> Intent:
    say_the_state = Choose(
        [
            Rule(Say("track.unshipped"), when=lambda known: known["state"] == "unshipped"),
            Rule(Say("track.shipped"), when=lambda known: known["state"] == "shipped"),
            Rule(Say("track.delivered")),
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
