from dataclasses import replace
from datetime import UTC

import pytest

from handrail import BackEndError
from handrail.testing.samples import ANA, BOOTS
from handrail_shopify.catalogue import ShopifyCatalogue
from handrail_shopify.returns import ShopifyReturns
from handrail_shopify.shop import ShopifyShop
from support.far_end import LOSE_THE_REPLY
from support.shopify_goods import product_like


def find(admin):
    return ShopifyShop(admin, UTC, "final-sale").find_order("1001", ANA)


async def test_final_sale_goes_by_the_tag_and_gift_cards_by_shopifys_mark(far_end, admin):
    far_end.products["boots"]["tags"] = ["Winter", "Final Sale"]
    far_end.orders[0].lines[1]["isGiftCard"] = True
    marks = [(each.final_sale, each.gift_card) for each in (await find(admin)).items]
    assert marks == [(True, False), (False, True)]
    far_end.replies["LineProducts"] = [{"errors": [{"message": "Internal error"}]}]
    with pytest.raises(BackEndError, match="Internal"):
        await find(admin)


async def test_a_token_without_the_optional_scopes_still_serves_orders(far_end, admin):
    far_end.scopes = ["write_orders"]
    order, returns = await find(admin), ShopifyReturns(admin)
    assert order.parcels and order.items[0].product == ""
    assert await returns.open_return(order, order.items[0], 1, "damaged", "key") == ""
    await returns.close_return(order, "")
    with pytest.raises(BackEndError, match="read_products"):
        await ShopifyCatalogue(admin).search_products([])


async def test_a_return_spans_parcels_and_is_found_after_a_lost_reply(
    far_end, admin, held, look_up
):
    held.add("cap", "40.00", 4)
    for _ in range(4):
        held.send(held.processedAt, [(held.lines[0], 1)])
    order, returns = await look_up(), ShopifyReturns(admin)
    far_end.moves_money = lambda request: b"returnCreate" in request.body
    far_end.faults, asked = [LOSE_THE_REPLY], (order, order.items[0], 3, "too small " * 40)
    with pytest.raises(BackEndError) as lost:
        await returns.open_return(*asked, "key-1")
    opened = await returns.open_return(*asked, "key-1")
    assert lost.value.unsure and [each["id"] for each in held.opened] == [opened]
    with pytest.raises(BackEndError, match="only 1 of cap"):
        await returns.open_return(*asked, "key-2")
    await returns.close_return(order, opened)
    assert [each["status"] for each in held.opened] == ["CLOSED"]
    assert (await look_up()).items[0].kept == 4


async def test_every_variant_is_read_and_nothing_that_is_not_on_sale(far_end, admin):
    sizes = [replace(BOOTS.variants[0], name=str(size)) for size in range(101)]
    picture = {"__typename": "MediaImage", "preview": {"image": {"url": "https://cdn.example/b"}}}
    far_end.products = {
        "many": product_like(replace(BOOTS, variants=sizes)) | {"featuredMedia": picture},
        "draft": product_like(BOOTS) | {"status": "DRAFT"},
        "till only": product_like(BOOTS) | {"publishedAt": None},
    }
    catalogue = ShopifyCatalogue(admin)
    (found,) = await catalogue.search_products(["boot"])
    assert (found.variants, found.image) == (sizes, "https://cdn.example/b")
    for id in (far_end.products["draft"]["id"], "gid://shopify/Product/0"):
        assert await catalogue.find_product(id) is None
