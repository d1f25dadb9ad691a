"""A WooCommerce shop's REST API, as its reference and its refund code describe it."""

import re
from base64 import b64encode
from decimal import Decimal

from handrail.testing import BackEndContract
from support.far_end import FarEnd

KEY, SECRET = "ck_key", "cs_secret"
STATUSES = {"unshipped": "processing", "shipped": "completed", "delivered": "delivered"}


def line(id, name, total, tax="0.00", quantity=1):
    taxes = [{"id": 7, "total": tax if Decimal(tax) else ""}]
    fields = {"id": id, "name": name, "quantity": quantity, "taxes": taxes}
    return fields | {"total": total, "total_tax": tax}


def error(status, code, message):
    return status, {"code": code, "message": message, "data": {"status": status}}


class FakeWooCommerce(FarEnd):
    def __init__(self, orders):
        super().__init__()
        self.orders, self.refunds = {}, {}
        self.drops_header, self.writes, self.gateway_error, self.instead = False, True, None, {}
        self.gateways = {
            "stripe": {"title": "Card", "enabled": True, "method_supports": ["refunds"]},
            "bacs": {"title": "Bank transfer", "enabled": False, "method_supports": ["products"]},
        }
        self.products, self.variations = {}, {}
        self.ids = {each.id: self.sell(each)["id"] for each in BackEndContract.products}
        for order in orders:
            self.stock(order)

    def sell(self, product, **changes):
        def offer(variant):
            options = [{"option": each} for each in variant.name.split(" / ") if each]
            stock = "instock" if variant.in_stock else "outofstock"
            fields = {"price": str(variant.price), "stock_status": stock, "attributes": options}
            return fields | {"purchasable": True, "status": "publish"}

        id = len(self.products) + 1
        self.variations[id] = [offer(each) for each in product.variants if each.name]
        self.products[id] = offer(product.variants[0]) | {
            "id": id,
            "name": product.name,
            "type": "variable" if self.variations[id] else "simple",
            "catalog_visibility": "visible",
            "permalink": f"https://shop.example/?p={id}",
            "short_description": "",
            "description": f"<p>{product.about}</p>\n",
            "attributes": [{"name": "Material", "options": ["Wool"]}],
            "variations": [100 * id + n for n in range(len(self.variations[id]))],
            "images": [],
            "tags": [],
            "categories": [],
            **changes,
        }
        return self.products[id]

    def stock(self, order, **changes):
        def moment(day):
            return day and f"{day}T12:00:00"

        id, to = changes.get("id", int(order.number)), order.address
        self.refunds[id] = []
        self.orders[id] = {
            "id": id,
            "number": order.number,
            "status": STATUSES[order.state],
            "currency": order.total.currency,
            "total": str(order.total),
            "total_tax": "0.00",
            "billing": {"email": order.email},
            "shipping": dict(zip(["first_name", "last_name"], to.name.split(), strict=True))
            | {"address_1": to.line1, "city": to.city, "state": to.region}
            | {"postcode": to.postcode, "country": to.country},
            "payment_method": "stripe",
            "payment_method_title": "Card",
            "transaction_id": f"ch_{order.number}",
            "date_created_gmt": moment(order.placed_on),
            "date_paid_gmt": moment(order.placed_on),
            "date_modified_gmt": moment(order.delivered_on or order.placed_on),
            "date_completed_gmt": moment(order.shipped_on),
            "line_items": [
                line(place, item.name, str(item.price), quantity=item.quantity)
                | {"product_id": self.ids.get(item.product, 0)}
                for place, item in enumerate(order.items, 1)
            ],
            "shipping_lines": [],
            "fee_lines": [],
            "refunds": [],
        } | changes

    def book(self, id, amount, line_items=(), reason="", api_refund=False, api_restock=False):
        """A refund, from the API or as wp-admin makes one."""
        order, lines = self.orders[id], []
        for asked in line_items:
            tax = sum(Decimal(each["refund_total"]) for each in asked.get("refund_tax", []))
            total = str(-Decimal(asked["refund_total"]))
            origin = {"meta_data": [{"key": "_refunded_item_id", "value": str(asked["id"])}]}
            if asked["id"] in [each["id"] for each in order["line_items"]]:
                lines.append(line(900, "", total, str(-tax), -asked["quantity"]) | origin)
        refund = {"id": 5000 + len(order["refunds"]), "amount": amount, "reason": reason}
        refund["date_created_gmt"] = "2026-01-05T12:00:00"
        self.refunds[id].insert(0, refund | {"refunded_payment": api_refund, "line_items": lines})
        order["refunds"].append({"id": refund["id"], "total": f"-{amount}"})
        if not self._left(order):
            order["status"] = "refunded"
        return self.refunds[id][0]

    def moves_money(self, request):
        return request.method == "POST" and request.path.endswith("/refunds")

    def refunded(self):
        refunds = [each for of_order in self.refunds.values() for each in of_order]
        return [each["amount"] for each in refunds if each["refunded_payment"]]

    def answer(self, request):
        if request.method in self.instead:
            return self.instead[request.method]
        if not request.path.startswith("/wp-json/wc/v3/"):
            return 404, b"<html>Not found</html>"
        return self._refusal(request) or self._route(request)

    def _refusal(self, request):
        basic = "Basic " + b64encode(f"{KEY}:{SECRET}".encode()).decode()
        in_header = request.headers["Authorization"] == basic and not self.drops_header
        in_query = [request.query.get(f"consumer_{each}") for each in ("key", "secret")]
        if not (in_header or in_query == [KEY, SECRET]):
            return error(401, "woocommerce_rest_cannot_view", "Sorry, you cannot list resources.")
        if request.method != "GET" and not self.writes:
            said = "The API key provided does not have write permissions."
            return error(401, "woocommerce_rest_authentication_error", said)
        return None

    def _route(self, request):
        match request.method, *request.path.split("/")[4:]:
            case "GET", "orders":
                text = request.query.get("search", "").lower()
                found = [o for o in self.orders.values() if text in o["billing"]["email"].lower()]
                found.sort(key=lambda order: order["date_created_gmt"], reverse=True)
                return _page(found, request.query)
            case "POST", "orders", "batch":
                assert request.json == {}
                return 200, []
            case _, "orders", id, *rest if re.fullmatch("[0-9]+", id):
                if int(id) not in self.orders:
                    return error(404, "woocommerce_rest_shop_order_invalid_id", "Invalid ID.")
                return self._order(request, self.orders[int(id)], rest)
            case "GET", "products":
                return _listed(self.products.values(), request.query)
            case "GET", "products", id, "variations":
                return _listed(self.variations[int(id)], request.query)
            case "GET", "products", id:
                missing = error(404, "woocommerce_rest_product_invalid_id", "Invalid ID.")
                return (200, self.products[int(id)]) if int(id) in self.products else missing
            case "GET", "data", "currencies", "current":
                return 200, {"code": "USD"}
            case "GET", "payment_gateways":
                return 200, list(self.gateways.values())
            case "GET", "payment_gateways", id:
                missing = error(404, "woocommerce_rest_payment_gateway_invalid", "No resource.")
                return (200, self.gateways[id]) if id in self.gateways else missing
            case "GET", "reports", "orders", "totals":
                statuses = [order["status"] for order in self.orders.values()]
                return 200, [{"slug": s, "total": statuses.count(s)} for s in set(statuses)]
            case "GET", "settings", "advanced", "woocommerce_myaccount_page_id":
                return 200, {"value": "9"}
        raise AssertionError(f"no route for {request.method} {request.path}")

    def _order(self, request, order, rest):
        if not rest:
            order.update(request.json if request.method == "PUT" else {})
            return 200, order
        if request.method == "GET":
            return _page(self.refunds[order["id"]], request.query)
        features = str(self.gateways[order["payment_method"]]["method_supports"])
        too_much = Decimal(request.json["amount"]) > self._left(order)
        if self.gateway_error or too_much or "refunds" not in features:
            said = self.gateway_error or "Invalid refund."
            return error(500, "woocommerce_rest_cannot_create_order_refund", said)
        return 201, self.book(order["id"], **request.json)

    def _left(self, order):
        return Decimal(order["total"]) + sum(Decimal(each["total"]) for each in order["refunds"])


def _listed(products, query):
    """As in WordPress, a search wants all of its words, and none that has a minus."""

    def matches(product):
        text = f"{product.get('name')} {product.get('description')}".lower()
        words = query.get("search", "").lower().split()
        return (
            all(word[1:] not in text if word[0] == "-" else word in text for word in words)
            and query.get("status", "any") in ("any", product["status"])
            and ("include" not in query or str(product["id"]) in query["include"].split(","))
        )

    status, page = _page(list(filter(matches, products)), query)
    fields = query.get("_fields")
    return status, [{name: p[name] for name in fields.split(",")} if fields else p for p in page]


def _page(found, query):
    size, page = int(query.get("per_page", 10)), int(query.get("page", 1))
    assert size <= 100
    return 200, found[size * (page - 1) : size * page]
