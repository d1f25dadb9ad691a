"""Reads with TypeSafe's Jev, a hosted model that picks among options. Needs an API key."""

from decimal import Decimal

from handrail.reading.hosted.api import Prices
from handrail.reading.hosted.reader import HostedReader
from handrail.reading.hosted.settings import Dollars, HostedSettings
from handrail.service.hooks import Provider, Setup, hookimpl


class Settings(HostedSettings):
    key_env: str = "TYPESAFE_API_KEY"
    model: str = "jev-latest"
    input_price: Dollars = Decimal("0.042")


def _build(setup: Setup[Settings]) -> HostedReader:
    settings, key = setup.settings, setup.settings.read_key()
    from handrail.reading.jev.api import JevApi  # The SDK is slow to load.

    api = JevApi(key, settings.model, settings.address, Prices(settings.input_price))
    return HostedReader(api, setup)


@hookimpl
def handrail_reader() -> Provider[object]:
    return Provider(_build, settings=Settings)
