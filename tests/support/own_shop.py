"""The reference server of docs/http.md, as a far end."""

import json
import os
import re
from dataclasses import asdict
from pathlib import Path
from unittest.mock import patch

from handrail.testing import BackEndContract
from support.far_end import FarEnd

PAGE = Path(__file__).parents[2] / "docs" / "http.md"
SECRET = "whsec_" + "c2hvcA" * 6
ENDPOINTS = ["recent-orders", "pay", "cancel", "change-address", "change-speed"]


def reference_server():
    """Its names, freshly made."""
    source = re.search(r'title="shop.py"\n(.*?)^```', PAGE.read_text("utf-8"), re.S | re.M)[1]
    with patch.dict(os.environ, SHOP_SIGNING_SECRET=SECRET):
        exec(source, names := {"__name__": "shop"})
    return names


class OwnShop(FarEnd):
    def __init__(self):
        super().__init__()
        self.names = reference_server()
        self.orders, self.endpoints = self.names["ORDERS"], self.names["ENDPOINTS"]
        self.orders.update({order.number: _as_json(order) for order in BackEndContract.orders})

    def answer(self, request):
        return self.names["answer"](request.path, request.headers, request.body)

    def moves_money(self, request):
        return request.path == "/pay"

    def refunded(self):
        return [payout["amount"] for payout in self.names["PAYOUTS"].values()]


def _as_json(order):
    fields = json.loads(json.dumps(asdict(order), default=str))
    for item in fields["items"]:
        item["price"] = item["price"]["amount"]
    return fields | {"currency": order.total.currency}
