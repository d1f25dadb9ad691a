"""A stand-in for Shopify, which executes each request against Shopify's own schema."""

import re
from decimal import Decimal
from functools import cache
from urllib.parse import parse_qsl

import graphql
from graphql.validation import NoDeprecatedCustomRule

from handrail.testing import BackEndContract
from handrail_shopify.admin import VERSION
from support import shopify_goods as goods
from support.far_end import FarEnd
from support.shopify_orders import ShopifyOrder, connection, gid
from support.shopify_schema import schema

TOKEN, CLIENT_ID, SECRET = "shpat_test", "client-1", "shpss_test"
SCOPES = ["write_orders", "write_store_credit_account_transactions", "read_all_orders"]
SCOPES += ["read_products", "write_returns"]
_NEEDS = {"read_products": r"\bproducts?\s*[({]", "write_returns": r"\breturn\w*\("}
_TEXT = r'"((?:[^"\\]|\\.)*)"'
_SEARCH = re.compile(rf"email:{_TEXT}(?: AND \(name:{_TEXT} OR name:{_TEXT}\))?")


@cache
def checked(operation):
    document = graphql.parse(operation)
    rules = [*graphql.specified_rules, NoDeprecatedCustomRule]
    errors = graphql.validate(schema(), document, rules)
    assert not errors, errors
    return document


class FakeShopify(FarEnd):
    """`replies` holds, by an operation's name, answers to give instead of carrying it out."""

    def __init__(self, orders=()):
        super().__init__()
        schema()
        self.orders = [ShopifyOrder.like(order) for order in orders]
        self.products = {each.id: goods.product_like(each) for each in BackEndContract.products}
        for order, held in zip(orders, self.orders, strict=True):
            for item, line in zip(order.items, held.lines, strict=True):
                line["product"] = self.products.get(item.product)
        self.tokens, self.scopes = {TOKEN}, list(SCOPES)
        self.replies, self.statuses, self.job = {}, [], ["STARTED", "SUCCEEDED"]
        self.accounts = {"customerAccountsVersion": "NEW_CUSTOMER_ACCOUNTS"}
        self.accounts["url"] = "https://shopify.com/1/account"
        self._keys = {}

    def moves_money(self, request):
        return b"refundCreate" in request.body

    def refunded(self):
        return [amount for order in self.orders for _, amount in order.moved()]

    def answer(self, request):
        if request.path == "/admin/oauth/access_token":
            return self._grant(dict(parse_qsl(request.body.decode())))
        assert (request.method, request.path) == ("POST", f"/admin/api/{VERSION}/graphql.json")
        if request.headers["X-Shopify-Access-Token"] not in self.tokens:
            return 401, {"errors": "[API] Invalid API key or access token"}
        document = checked(request.json["query"])
        if replies := self.replies.get(document.definitions[0].name.value):
            reply = replies.pop(0)
            return reply if isinstance(reply, tuple) else (200, reply)
        for scope, fields in _NEEDS.items():
            if scope not in self.scopes and re.search(fields, request.json["query"]):
                denied = {"message": f"Needs {scope}", "extensions": {"code": "ACCESS_DENIED"}}
                return 200, {"errors": [denied]}
        result = graphql.execute_sync(
            schema(), document, self._root(), variable_values=request.json["variables"]
        )
        assert not result.errors, result.errors
        return 200, result.formatted

    def _grant(self, form):
        app = {"grant_type": "client_credentials", "client_id": CLIENT_ID, "client_secret": SECRET}
        if form != app:
            return 400, {"error": "invalid_client"}
        self.tokens.add(token := gid("Token"))
        return 200, {"access_token": token, "scope": ",".join(self.scopes), "expires_in": 86399}

    def _root(self):
        shop = {"name": "Outdoor", "url": "https://shop.example", "currencyCode": "USD"}
        return {
            "shop": shop | {"customerAccountsV2": self.accounts},
            "currentAppInstallation": {"accessScopes": [{"handle": s} for s in self.scopes]},
            "order": lambda info, id: _by_id(self.orders, id),
            "orders": self._search,
            "node": self._poll,
            "refundCreate": self._refund,
            "orderCancel": self._cancel,
            "orderUpdate": self._update,
            "product": lambda info, id: {p["id"]: p for p in self.products.values()}.get(id),
            "products": lambda info, first, query, **_: connection(
                goods.search_products(self.products.values(), query)
            )(info, first),
            "returnableFulfillments": lambda info, orderId, **page: connection(
                goods.returnable(_by_id(self.orders, orderId))
            )(info, **page),
            "returnCreate": lambda info, returnInput: goods.open_return(
                _by_id(self.orders, returnInput["orderId"]), returnInput["returnLineItems"]
            ),
            "returnClose": lambda info, id: goods.close_return(self.orders, id),
        }

    def _search(self, info, first, reverse, query=None, **arguments):
        """As loose as Shopify's can be: a part of a value matches."""
        found = sorted(self.orders, key=lambda order: order.processedAt, reverse=reverse)
        if query:
            terms = _SEARCH.fullmatch(query)
            assert terms, f"text escaped its quotes: {query}"
            email, name, _ = (re.sub(r"\\(.)", r"\1", t).lower() for t in terms.groups(""))
            found = [o for o in found if email in o.email.lower() and name in o.name.lower()]
        return connection(found)(info, first)

    def _refund(self, info, input):
        directive = schema().get_directive("idempotent")
        given = graphql.get_directive_values(directive, info.field_nodes[0], info.variable_values)
        assert given and given["key"], "refundCreate needs @idempotent"
        if given["key"] not in self._keys:
            self._keys[given["key"]] = input, self._new_refund(input)
        first_input, result = self._keys[given["key"]]
        assert input == first_input, "a key came again with other input"
        return result

    def _new_refund(self, input):
        order = _by_id(self.orders, input["orderId"])
        assert input["currency"] == order.currency
        payments = {each["id"]: each for each in order.payments}
        lines = {each["id"]: each for each in order.lines}
        shares = []
        for each in input["transactions"]:
            payment = payments[each["parentId"]]
            assert (each["kind"], each["gateway"]) == ("REFUND", payment["gateway"])
            assert 0 < Decimal(each["amount"]) <= payment["left"]
            shares.append((payment, each["amount"]))
        for method in input.get("refundMethods", []):
            credit = method["storeCreditRefund"]["amount"]
            assert credit["currencyCode"] == order.currency
            shares.append((None, credit["amount"]))
        units = [(lines[u["lineItemId"]], u["quantity"]) for u in input.get("refundLineItems", [])]
        if any(quantity > line["refundableQuantity"] for line, quantity in units):
            return {"userErrors": [{"message": "Cannot refund more items than were purchased"}]}
        if sum(Decimal(amount) for _, amount in shares) > order.held():
            return {"userErrors": [{"message": "The amount is more than was paid"}]}
        refund = order.refund(shares, units, input["note"], self.statuses)
        return {"refund": refund, "userErrors": []}

    def _cancel(self, info, orderId, refundMethod, **arguments):
        assert refundMethod["originalPaymentMethodsRefund"]
        self._cancelling = _by_id(self.orders, orderId)
        assert not self._cancelling.cancelledAt
        return {"jobResult": {"id": gid("OrderCancelJobResult")}, "orderCancelUserErrors": []}

    def _poll(self, info, id):
        """Nothing is cancelled until the job has run."""
        status, order = self.job.pop(0), self._cancelling
        if status == "SUCCEEDED":
            order.cancelledAt = order.processedAt
            shares = [(each, str(each["left"])) for each in order.payments if each["left"]]
            units = [(line, line["refundableQuantity"]) for line in order.lines]
            order.refund(shares, units, statuses=self.statuses)
        errors = [{"message": "The location is deactivated"}] if status == "FAILED" else []
        return {"__typename": "OrderCancelJobResult", "status": status, "errors": errors}

    def _update(self, info, input):
        if not input["shippingAddress"]["zip"]:
            return {"userErrors": [{"message": "Enter a ZIP code"}]}
        _by_id(self.orders, input["id"]).address_to(input["shippingAddress"])
        return {"userErrors": []}


def _by_id(orders, id):
    return next((order for order in orders if order.id == id), None)
