"""A WooCommerce shop, through version 3 of its REST API."""

from urllib.parse import urlsplit

from pydantic import BaseModel, Field, field_validator

from handrail import Provider, Setup, hookimpl
from handrail_remote import SecureUrl
from handrail_woocommerce.api import Api
from handrail_woocommerce.catalogue import WooCommerceCatalogue
from handrail_woocommerce.checking import Checker
from handrail_woocommerce.exclusions import Exclusions
from handrail_woocommerce.orders import STATES, State
from handrail_woocommerce.shop import WooCommerceShop


class Settings(BaseModel):
    url: SecureUrl = Field(
        description="The address of the shop's home page.", examples=["https://shop.example"]
    )
    key_env: str = Field(
        "WOOCOMMERCE_KEY",
        description="The environment variable that holds the consumer key, which starts ck_.",
        examples=["WOOCOMMERCE_KEY"],
    )
    secret_env: str = Field(
        "WOOCOMMERCE_SECRET",
        description="The environment variable that holds the consumer secret, which starts cs_.",
        examples=["WOOCOMMERCE_SECRET"],
    )
    statuses: dict[str, State] = Field(
        {},
        description="What each custom order status means: unshipped, shipped, delivered or "
        "cancelled.",
        examples=[{"packed": "unshipped"}],
    )
    final_sale: list[str] = Field(
        ["final-sale"],
        description="The tags and categories of products that cannot be returned.",
        examples=[["final-sale", "clearance"]],
    )
    gift_cards: list[str] = Field(
        ["gift-card", "gift-cards"],
        description="The tags and categories of products that are gift cards.",
        examples=[["vouchers"]],
    )

    @field_validator("statuses")
    @classmethod
    def as_the_api_spells_them(cls, statuses: dict[str, State]) -> dict[str, State]:
        return {slug.lower().removeprefix("wc-"): state for slug, state in statuses.items()}


def build(setup: Setup[Settings]) -> list[object]:
    settings = setup.settings
    key = setup.secret(settings.key_env, "key_env", "the consumer key")
    secret = setup.secret(settings.secret_env, "secret_env", "the consumer secret")
    api, states = Api(settings.url, key, secret), STATES | settings.statuses
    exclusions = Exclusions(api, settings.final_sale, settings.gift_cards)
    shop = WooCommerceShop(api, states, setup.time_zone, exclusions)
    return [shop, Checker(api, states), WooCommerceCatalogue(api)]


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build, settings=Settings, link_hosts=lambda s: [urlsplit(s.url).hostname or ""])
