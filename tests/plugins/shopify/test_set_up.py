import pytest
from pydantic import ValidationError

from handrail import SelfCheck
from handrail_shopify.admin import Admin, App
from handrail_shopify.checking import ShopifyCheck
from handrail_shopify.settings import Settings
from support.refund_stories import store_on
from support.shopify import CLIENT_ID, SCOPES, TOKEN


async def faults(admin, currency="USD"):
    return [each for each in await ShopifyCheck(admin, currency).check() if each.fix]


@pytest.mark.parametrize(
    "typed",
    [
        "my-shop",
        " My-Shop.myshopify.com ",
        "http://my-shop.myshopify.com/admin/",
        "https://admin.shopify.com/store/my-shop/orders?page=2",
        "https://my-shop.myshopify.com",
    ],
)
def test_the_shop_is_named_as_its_owner_would(typed):
    assert Settings(shop=typed).shop == "https://my-shop.myshopify.com"


@pytest.mark.parametrize(
    "typed", ["", "www.example.com", "a.myshopify.com.example.com", "https://admin.shopify.com"]
)
def test_no_other_host_is_accepted(typed):
    with pytest.raises(ValidationError, match="Settings > Domains"):
        Settings(shop=typed)


async def test_a_store_connects_with_a_fixed_token(far_end, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", TOKEN)
    store = store_on(tmp_path, f'[plugins.shopify]\nshop = "{far_end.url}"\ntoken_env = "MY_TOKEN"')
    (check,) = (each for each in store.back_ends if isinstance(each, SelfCheck))
    assert {finding.fix for finding in await check.check()} == {""}
    assert not any(b"mutation" in request.body for request in far_end.received)


@pytest.mark.parametrize(
    ("credentials", "fix"),
    [("mistyped", "copy its token"), (App(CLIENT_ID, "mistyped"), "Check client_id")],
)
async def test_wrong_credentials_are_named_and_not_shown(far_end, credentials, fix):
    (fault,) = await faults(Admin(far_end.url, credentials))
    assert fix in fault.fix and "mistyped" not in fault.fix


@pytest.mark.parametrize("scope", SCOPES)
async def test_a_missing_scope_is_named(far_end, admin, scope):
    far_end.scopes = [each for each in [*SCOPES, "read_orders"] if each != scope]
    (fault,) = await faults(admin)
    assert scope in fault.fix
    assert fault.optional == (scope != "write_orders")


async def test_the_shops_own_settings_are_checked(far_end, admin):
    far_end.accounts = {"customerAccountsVersion": "CLASSIC"}
    far_end.replies["CustomerData"] = [{"errors": [{"message": "This app is not approved"}]}]
    data, accounts, currency = await faults(admin, "EUR")
    assert "protected customer data" in data.fix and "not approved" in data.fix
    assert "legacy accounts" in accounts.fix and accounts.optional
    assert 'currency = "USD"' in currency.fix and not currency.optional
