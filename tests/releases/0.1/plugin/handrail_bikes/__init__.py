"""A bicycle workshop that uses every hook, and only the public API of Handrail 0.1."""

from decimal import Decimal

from pydantic import BaseModel

from handrail import Card, Item, Money, Order, Provider, hookimpl
from handrail_bikes.helpers import Bell, Parrot, WordReader
from handrail_bikes.shop import BikeShop
from handrail_bikes.workshop import build_service


class Settings(BaseModel):
    ceiling: Decimal = Decimal(100)


class BellSettings(BaseModel):
    broken: bool = False


def build_shop(setup):
    prices = {"saddle": "45.00", "wheel": "160.00"}
    items = [Item(name=k, price=Money(Decimal(v), setup.currency)) for k, v in prices.items()]
    today = setup.today()
    return BikeShop(
        [
            Order(
                number="7001",
                email="kim@example.com",
                items=items,
                state="delivered",
                placed_on=today,
            )
        ]
    )


def ticket(bike, day):
    return Card(title="Repair ticket", badge=bike, rows=[("Day", day)])


@hookimpl
def handrail_service():
    return Provider(build_service, settings=Settings, rehearses=True)


@hookimpl
def handrail_back_end():
    return Provider(build_shop, settings=Settings, rehearses=True)


@hookimpl
def handrail_cards():
    return Provider(lambda setup: {"ticket": ticket}, settings=Settings)


@hookimpl
def handrail_reader():
    return Provider(lambda setup: WordReader())


@hookimpl
def handrail_notifier():
    return Provider(lambda setup: Bell(setup.data, setup.settings.broken), settings=BellSettings)


@hookimpl
def handrail_model():
    return Provider(lambda setup: Parrot())
