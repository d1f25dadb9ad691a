"""What `handrail doctor` tries. It only reads."""

from dataclasses import dataclass

from handrail import BackEndError, Finding
from handrail_shopify import operations
from handrail_shopify.admin import Admin

_ADD = (
    "In the Dev Dashboard, release a version of the app with the scope {}, "
    "then approve the change in Shopify's admin, under Apps."
)
_OLD_ORDERS = (
    "Orders over 60 days old will not be found. If customers ask about those, request the scope "
    "read_all_orders from Shopify, and add it to the app."
)
_CLASSIC = (
    "Store credit will fail and go to staff. In Shopify's admin, under Settings > Customer "
    "accounts, upgrade from legacy accounts."
)
_NO_PRODUCTS = "Products cannot be searched, and final-sale items are refunded like any other. "
_NO_RETURNS = "Returns will show in Handrail only, and not in Shopify. "
_PROTECTED = "Give the app access to protected customer data: name, email, phone and address."


@dataclass(frozen=True)
class ShopifyCheck:
    admin: Admin
    currency: str

    async def check(self) -> list[Finding]:
        try:
            shop = (await self.admin.ask(operations.SHOP))["shop"]
            app = (await self.admin.ask(operations.SCOPES))["currentAppInstallation"]
        except BackEndError as error:
            return [Finding("Connect to Shopify", str(error))]
        scopes = {each["handle"] for each in app["accessScopes"]}
        scopes |= {each.replace("write_", "read_", 1) for each in scopes}

        def scope(what: str, name: str, fix: str = _ADD, *, optional: bool = False) -> Finding:
            fix = "" if name in scopes else fix.format(name)
            return Finding(f"{what} ({name})", fix, optional=optional)

        classic = shop["customerAccountsV2"]["customerAccountsVersion"] == "CLASSIC"
        theirs = shop["currencyCode"]
        other_currency = f'The shop sells in {theirs}. Set currency = "{theirs}" in store.toml.'
        return [
            Finding(f"Connect to Shopify as {shop['name']}"),
            scope("Look up orders", "read_orders"),
            *([await self._customer_data()] if "read_orders" in scopes else []),
            scope("Refund, cancel and change addresses", "write_orders"),
            scope("Give store credit", "write_store_credit_account_transactions", optional=True),
            Finding(
                "Customer accounts can hold store credit",
                _CLASSIC if classic else "",
                optional=True,
            ),
            scope("Read products", "read_products", _NO_PRODUCTS + _ADD, optional=True),
            scope("Open and close returns", "write_returns", _NO_RETURNS + _ADD, optional=True),
            scope("See orders over 60 days old", "read_all_orders", _OLD_ORDERS, optional=True),
            Finding("Use the shop's currency", "" if theirs == self.currency else other_currency),
        ]

    async def _customer_data(self) -> Finding:
        what = "Read an order's email and address"
        try:
            await self.admin.ask(operations.CUSTOMER_DATA)
        except BackEndError as error:
            return Finding(what, f"{_PROTECTED} {error}")
        return Finding(what)
