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
ENDPOINTS += ["open-return", "search-products"]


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
        self.orders.update({o.number: _as_json(o, "items") for o in BackEndContract.orders})
        self.names["PRODUCTS"] = {p.id: _as_json(p, "variants") for p in BackEndContract.products}

    def answer(self, request):
        return self.names["answer"](request.path, request.headers, request.body)

    def moves_money(self, request):
        return request.path == "/pay"

    def refunded(self):
        return [payout["amount"] for payout in self.names["PAYOUTS"].values()]


def _as_json(value, priced):
    fields = json.loads(json.dumps(asdict(value), default=str))
    for each in fields[priced]:
        each["price"] = each["price"]["amount"]
    return fields | {"currency": "USD"}
