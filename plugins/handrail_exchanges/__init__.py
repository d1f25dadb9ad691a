"""Gets exchanges and replacements ready for staff. It needs the orders plugin."""

from pydantic import BaseModel

from handrail import Catalogue, Orders, Provider, Service, Setup, hookimpl
from handrail_exchanges import procedure
from handrail_exchanges.stock import Stock


def build(setup: Setup[BaseModel]) -> Service:
    return Service(
        intents=[procedure.intent()],
        slots=procedure.SLOTS,
        tools=Stock(setup.back_end(Orders), setup.find_back_end(Catalogue)).tools(),
        lines=procedure.LINES,
    )


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, rehearses=True)
