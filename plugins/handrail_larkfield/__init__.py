"""Investigates late deliveries for a made-up homeware shop, with three specialists."""

from pydantic import BaseModel

from handrail import Provider, Service, Setup, hookimpl
from handrail_larkfield import changes, lines, procedure, waves
from handrail_larkfield.fulfilment import Fulfilment
from handrail_larkfield.handbook import Handbook
from handrail_larkfield.investigation import investigation
from handrail_larkfield.rules import QUIET_BUSINESS_DAYS
from handrail_larkfield.shop import Shop
from handrail_larkfield.specialists import look_ups
from handrail_larkfield.support import Support
from handrail_larkfield.wording import Wording


class Settings(BaseModel):
    pass


def build_shop(setup: Setup[Settings]) -> Shop:
    return Shop(
        Support(setup.folder, setup.data, setup.today),
        Fulfilment(setup.folder, setup.data, setup.today),
        Handbook.read(setup.folder / "policy.md"),
        Wording(setup.currency, setup.locale),
    )


def build(setup: Setup[Settings]) -> Service:
    shop = setup.back_end(Shop)
    return Service(
        intents=[procedure.LATE],
        slots=procedure.SLOTS,
        tools=[*look_ups(shop), procedure.NOTE_WISH, *changes.tools(shop), *waves.tools(shop)],
        workflows=[investigation(shop.wording)],
        lines=lines.LINES,
        facts={"quiet_business_days": QUIET_BUSINESS_DAYS},
    )


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build_shop, settings=Settings, rehearses=True)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Settings, rehearses=True)
