"""Your own system, through a few signed endpoints."""

from datetime import timedelta
from typing import Literal

from pydantic import BaseModel, Field

from handrail import PayoutKind, Provider, Setup, hookimpl
from handrail_http import shop
from handrail_http.checking import Checker
from handrail_http.client import Client
from handrail_remote import SecureUrl

Endpoint = Literal[
    "recent-orders",
    "pay",
    "cancel",
    "change-address",
    "change-speed",
    "send-reset",
    "open-return",
    "search-products",
]


class Settings(BaseModel):
    url: SecureUrl = Field(
        description="The address that your endpoints are under.",
        examples=["https://www.example.com/handrail"],
    )
    secret_env: str = Field(
        "SHOP_SIGNING_SECRET",
        description="The environment variable that holds the secret that signs each request.",
        examples=["SHOP_SIGNING_SECRET"],
    )
    endpoints: list[Endpoint] = Field(
        [],
        description="The endpoints that you have besides check and find-order: recent-orders, "
        "pay (with find-payout), cancel, change-address, change-speed, send-reset, "
        "open-return (with close-return) and search-products (with find-product).",
        examples=[["recent-orders", "pay"]],
    )
    payout_kinds: list[PayoutKind] = Field(
        ["refund"],
        min_length=1,
        description="What your pay endpoint can pay: refund, credit, partial and goodwill.",
        examples=[["refund", "credit"]],
    )
    key_hours: int = Field(
        24,
        ge=0,
        le=24 * 366,
        description="For how many hours your pay endpoint remembers a key, and pays it only once.",
        examples=[24],
    )


def build(setup: Setup[Settings]) -> list[object]:
    settings = setup.settings
    secret = setup.secret(settings.secret_env, "secret_env", "the signing secret")
    client = Client(settings.url, secret, settings.secret_env)
    parts: dict[Endpoint, object] = {
        "recent-orders": shop.History(client),
        "pay": shop.Till(client, settings.payout_kinds, timedelta(hours=settings.key_hours)),
        "cancel": shop.Canceller(client),
        "change-address": shop.AddressChanger(client),
        "change-speed": shop.SpeedChanger(client),
        "send-reset": shop.ResetSender(client),
        "open-return": shop.ReturnsDesk(client),
        "search-products": shop.Shelves(client),
    }
    chosen = [part for endpoint, part in parts.items() if endpoint in settings.endpoints]
    return [shop.Finder(client), Checker(client, settings.endpoints), *chosen]


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build, settings=Settings)
