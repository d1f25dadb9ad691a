"""Finds products by the customer's words and budget, and shows their price and stock."""

from pydantic import BaseModel

from handrail import Catalogue, Provider, Service, Setup, hookimpl
from handrail_catalogue import procedure
from handrail_catalogue.searching import Searching


def build(setup: Setup[BaseModel]) -> Service:
    catalogue = setup.find_back_end(Catalogue)
    if catalogue is None:
        return Service(intents=[procedure.intent(possible=False)], lines=procedure.STAFF_LINES)
    return Service(
        intents=[procedure.intent(possible=True)],
        slots=[procedure.WISH, procedure.SHOWN],
        tools=[Searching(catalogue, setup.cards["product"], setup.locale).tool()],
        lines=procedure.LINES | procedure.STAFF_LINES,
    )


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, rehearses=True)
