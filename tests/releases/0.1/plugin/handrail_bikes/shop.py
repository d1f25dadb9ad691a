"""A back end that keeps its orders in memory."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from handrail import Finding, PastPayout


class BikeShop:
    payout_kinds = ("refund",)
    key_lasts = timedelta(days=1)

    def __init__(self, orders, products=()):
        self._orders = {order.number: order for order in orders}
        self._products, self._paid = products, set()

    async def find_order(self, number, email):
        return next((x for x in self._orders.values() if x.matches(number, email)), None)

    async def recent_orders(self, email):
        own = [each for each in self._orders.values() if each.email == email]
        return sorted(own, key=lambda order: order.placed_on, reverse=True)

    async def pay(self, order, payout):
        if payout.key not in self._paid:
            self._paid.add(payout.key)
            items = [
                replace(x, returned=x.returned + payout.quantity) if x.name == payout.item else x
                for x in order.items
            ]
            past = PastPayout(amount=payout.amount, on=datetime.now(UTC).date())
            self._orders[order.number] = replace(order, items=items, payouts=[*order.payouts, past])
        return "paid"

    async def find_payout(self, order, key):
        return "paid" if key in self._paid else None

    async def change_address(self, order, address):
        self._orders[order.number] = replace(order, address=address)

    async def change_speed(self, order, speed):
        self._orders[order.number] = replace(order, speed=speed)

    async def search_products(self, words):
        def holds(product, word):
            return word.lower() in f"{product.name} {product.about}".lower()

        return [x for x in self._products if not words or any(holds(x, word) for word in words)]

    async def find_product(self, id):
        return next((each for each in self._products if each.id == id), None)

    async def check(self):
        return [
            Finding(f"{len(self._orders)} orders"),
            Finding("A till", "Buy one.", optional=True),
        ]
