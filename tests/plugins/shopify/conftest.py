from datetime import UTC

import pytest

from handrail.testing import BackEndContract
from handrail_shopify.admin import Admin
from handrail_shopify.shop import ShopifyShop
from support.shopify import TOKEN, FakeShopify
from support.shopify_orders import ShopifyOrder


@pytest.fixture
def far_end():
    with FakeShopify(BackEndContract.orders) as shopify:
        yield shopify


@pytest.fixture
def admin(far_end):
    return Admin(far_end.url, TOKEN)


@pytest.fixture
def held(far_end):
    """An empty order in Shopify, for a test to fill."""
    far_end.orders.append(order := ShopifyOrder("#2001", "kim@example.com"))
    return order


@pytest.fixture
def look_up(admin, held):
    return lambda zone=UTC: ShopifyShop(admin, zone).find_order(held.name, held.email)
