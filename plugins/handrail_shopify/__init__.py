"""A Shopify shop's orders and money, through the Admin GraphQL API."""

from urllib.parse import urlsplit

from handrail import Provider, Setup, hookimpl
from handrail_shopify.admin import Admin, App
from handrail_shopify.catalogue import ShopifyCatalogue
from handrail_shopify.changes import ShopifyChanges
from handrail_shopify.checking import ShopifyCheck
from handrail_shopify.payments import ShopifyPayments
from handrail_shopify.returns import ShopifyReturns
from handrail_shopify.settings import Settings
from handrail_shopify.shop import ShopifyShop

CARRIERS = ("ups.com", "usps.com", "fedex.com", "dhl.com", "royalmail.com")


def build(setup: Setup[Settings]) -> list[object]:
    admin = Admin(setup.settings.shop, _credentials(setup))
    return [
        ShopifyShop(admin, setup.time_zone, setup.settings.final_sale_tag),
        ShopifyPayments(admin),
        ShopifyChanges(admin),
        ShopifyReturns(admin),
        ShopifyCatalogue(admin),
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


def _link_hosts(settings: Settings) -> list[str]:
    """For signing in, products' pictures and tracking."""
    own = urlsplit(settings.shop).hostname or ""
    return ["shopify.com", "cdn.shopify.com", own, *(f"*.{carrier}" for carrier in CARRIERS)]


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build, settings=Settings, link_hosts=_link_hosts)
