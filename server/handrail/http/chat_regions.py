"""The parts of a customer's page around the log."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from handrail.desk.customer_view import Offers
from handrail.desk.outlook import Outlook
from handrail.dialogue.view import Status
from handrail.http.templates import render

REGIONS = ("who", "pinned", "outlook", "offer", "activity")


class Surroundings(NamedTuple):
    status: Status
    staff_name: str
    agent_working: bool
    offers: Offers
    notice: str
    agent_off: bool
    outlook: Outlook
    place: int | None
    staff_typing: bool


@lru_cache(maxsize=1024)
def draw(surroundings: Surroundings) -> Mapping[str, str]:
    """Most customers have the same few, so each is drawn once for all of them."""
    values = surroundings._asdict()
    return {name: render(f"widget/regions/{name}.html", **values) for name in REGIONS}
