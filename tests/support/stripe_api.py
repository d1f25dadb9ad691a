"""Stripe's API as far as refunds go, and a back end that only holds orders."""

from dataclasses import replace
from decimal import Decimal
from urllib.parse import parse_qsl

import pytest

from handrail.testing import BackEndContract
from support.far_end import FarEnd
from support.refund_stories import store_on

KEY = "sk_test_handrail"
SHELF = """
from handrail import Provider, hookimpl

class Shelf(dict):
    async def find_order(self, number, email):
        return next((each for each in self.values() if each.matches(number, email)), None)

    async def recent_orders(self, email):
        return [each for each in reversed(self.values()) if each.email == email]

@hookimpl
def handrail_back_end():
    return Provider(lambda setup: Shelf())
"""


@pytest.fixture
def store(tmp_path, far_end, install_plugin, monkeypatch):
    """The contract's orders, each paid for at `far_end`."""
    install_plugin("shelf", SHELF)
    monkeypatch.setenv("STRIPE_API_KEY", KEY)
    store = store_on(tmp_path, f'[plugins.shelf]\n[plugins.stripe]\napi_url = "{far_end.url}"')
    for order in BackEndContract.orders:
        payment = far_end.charge(int(order.total.amount * 100))
        store.back_ends[0][order.number] = replace(order, payment=payment)
    return store


def error(status, message, code=None, type="invalid_request_error"):
    return status, {"error": {"type": type, "code": code, "message": message}}


class FakeStripe(FarEnd):
    def __init__(self):
        super().__init__()
        self.charges, self.refunds, self.instead = {}, [], {}
        self.next_refund = {"status": "succeeded"}

    def charge(self, minor, **fields):
        """Gives its PaymentIntent."""
        id = f"ch_{len(self.charges)}"
        usual = {"id": id, "object": "charge", "currency": "usd", "status": "succeeded"}
        usual |= {"amount_captured": minor, "captured": True, "disputed": False}
        self.charges[id] = usual | fields
        return id.replace("ch_", "pi_")

    def book(self, charge, minor, metadata=None):
        refund = {"id": f"re_{len(self.refunds)}", "object": "refund", "charge": charge}
        refund |= {"amount": minor, "currency": self.charges[charge]["currency"]}
        refund["created"] = 1767614400  # Noon on 5 January 2026.
        self.refunds.insert(0, refund | {"metadata": metadata or {}} | self.next_refund)
        return self.refunds[0]

    def moves_money(self, request):
        return request.method == "POST"

    def refunded(self):
        return [str(Decimal(each["amount"]).scaleb(-2)) for each in self._standing()]

    def fail(self, status):
        return *error(status, "Please try later.", type="api_error"), {"Retry-After": "0"}

    def answer(self, request):
        assert request.headers["Authorization"] == f"Bearer {KEY}"
        if request.method in self.instead:
            return self.instead[request.method]
        match request.method, *request.path.split("/")[2:]:
            case "POST", "refunds":
                return self._refund(dict(parse_qsl(request.body.decode())), request.headers)
            case "GET", "refunds":
                found = [r for r in self.refunds if r["charge"] == request.query.get("charge")]
                return _page(found, request)
            case "GET", "charges" | "payment_intents":
                return _page([], request)
            case "GET", "charges", id if id in self.charges:
                return 200, self.charges[id]
            case "GET", "payment_intents", id if id.replace("pi_", "ch_") in self.charges:
                charge = id.replace("pi_", "ch_")
                return 200, {"id": id, "object": "payment_intent", "latest_charge": charge}
        return error(404, "No such object.", "resource_missing")

    def _refund(self, form, headers):
        if (charge := self.charges.get(form["charge"])) is None:
            return error(404, "No such charge.", "resource_missing")
        metadata = {name[9:-1]: value for name, value in form.items() if "[" in name}
        assert headers["Idempotency-Key"] == f"{charge['id']}-{metadata['handrail_key']}"
        assert all(len(name) <= 40 and len(value) <= 500 for name, value in metadata.items())
        gone = sum(each["amount"] for each in self._standing() if each["charge"] == charge["id"])
        if gone + int(form["amount"]) > charge["amount_captured"]:
            return error(400, "Refund amount is greater than unrefunded amount on charge.")
        return 200, self.book(charge["id"], int(form["amount"]), metadata)

    def _standing(self):
        return [each for each in self.refunds if each["status"] not in ("failed", "canceled")]


def _page(found, request):
    if after := request.query.get("starting_after"):
        found = found[[each["id"] for each in found].index(after) + 1 :]
    size = int(request.query.get("limit", 10))
    page = {"data": found[:size], "has_more": len(found) > size}
    return 200, {"object": "list", "url": request.path} | page
