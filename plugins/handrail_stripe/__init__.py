"""Refunds through Stripe, for orders that another back end holds."""

from pydantic import BaseModel, Field

from handrail import OrderHistory, Orders, Provider, Setup, SetupError, hookimpl
from handrail_remote import SecureUrl


class Settings(BaseModel):
    key_env: str = Field(
        "STRIPE_API_KEY",
        description="The environment variable that holds the API key, which starts rk_ or sk_.",
        examples=["STRIPE_API_KEY"],
    )
    api_url: SecureUrl = Field(
        "https://api.stripe.com",
        description="Stripe's address. Change it only for a proxy or a mock.",
        examples=["https://api.stripe.com"],
    )


def build(setup: Setup[Settings]) -> list[object]:
    if (orders := setup.find_back_end(Orders)) is None:
        raise SetupError("Stripe holds no orders. Name the back end that does above this table.")
    key = setup.secret(setup.settings.key_env, "key_env", "Stripe's API key")
    if key.startswith("pk_"):
        raise SetupError("That is a publishable key. Use a restricted key, which starts rk_.")
    # The SDK is slow to import, and every plugin is loaded to be listed.
    from handrail_stripe.api import Api
    from handrail_stripe.checking import Checker
    from handrail_stripe.payments import StripeHistory, StripePayments

    api, history = (
        Api(setup.settings.api_url, key, setup.time_zone),
        setup.find_back_end(OrderHistory),
    )
    supplied: list[object] = [StripePayments(api, orders), Checker(api, live="_live_" in key)]
    return supplied if history is None else [*supplied, StripeHistory(api, history)]


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build, settings=Settings)
