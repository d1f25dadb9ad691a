"""The JSON that a shop's endpoints answer with."""

from typing import Literal

from handrail import PayoutStatus
from handrail_http.records import Reply, ShopOrder, ShopProduct, Text


class Found(Reply):
    order: ShopOrder | None


class Recent(Reply):
    orders: list[ShopOrder]


class Paid(Reply):
    status: PayoutStatus


class Traced(Reply):
    status: PayoutStatus | None


class Opened(Reply):
    id: Text


class Matches(Reply):
    products: list[ShopProduct]


class OneProduct(Reply):
    product: ShopProduct | None


class Done(Reply):
    """Asked for so that a catch-all page's 200 never passes for a change."""

    done: Literal[True]


class Offered(Reply):
    endpoints: list[str]


class Refusal(Reply):
    message: str
