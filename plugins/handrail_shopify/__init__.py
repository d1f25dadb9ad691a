"""A Shopify shop's orders and money, through the Admin GraphQL API."""

from handrail import Provider, Setup, hookimpl
from handrail_shopify.admin import Admin, App
from handrail_shopify.changes import ShopifyChanges
from handrail_shopify.check import ShopifyCheck
from handrail_shopify.payments import ShopifyPayments
from handrail_shopify.settings import Settings
from handrail_shopify.shop import ShopifyShop


def build(setup: Setup[Settings]) -> list[object]:
    admin = Admin(setup.settings.shop, _credentials(setup))
    return [
        ShopifyShop(admin, setup.time_zone),
        ShopifyPayments(admin),
        ShopifyChanges(admin),
        ShopifyCheck(admin, setup.currency),
    ]


def _credentials(setup: Setup[Settings]) -> App | str:
    settings = setup.settings
    if settings.client_id:
        what = "the Shopify app's client secret"
        secret = setup.secret(settings.client_secret_env, "client_secret_env", what)
        return App(settings.client_id, secret)
    what = "the Shopify access token (or give a Dev Dashboard app's client_id)"
    return setup.secret(settings.token_env, "token_env", what)


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build, settings=Settings)
