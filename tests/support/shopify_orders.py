"""An order as the stand-in for Shopify keeps it. graphql-core reads its fields by their names."""

from datetime import date
from decimal import Decimal
from itertools import count

_ids = count(1)


def gid(kind):
    return f"gid://shopify/{kind}/{next(_ids)}"


def connection(nodes):
    def page(info, first, after=None, **sorting):
        after = after or 0
        end = int(after) + first
        more = {"hasNextPage": end < len(nodes), "endCursor": str(end)}
        return {"nodes": nodes[int(after) : end], "pageInfo": more}

    return page


def noon(day):
    return day and f"{day}T12:00:00Z"


class ShopifyOrder:
    def __init__(self, name, email, currency="USD", placed=date(2026, 1, 5)):
        self.id, self.name, self.email, self.currency = gid("Order"), name, email, currency
        self.processedAt, self.cancelledAt, self.taxesIncluded = noon(placed), None, False
        self.displayFulfillmentStatus, self.shippingAddress = "UNFULFILLED", None
        self.lines, self.fulfillments, self.refunds, self.payments = [], [], [], []
        self.disputes, self.risk = [], {"recommendation": "ACCEPT", "assessments": []}
        self.opened = []
        self.returns = connection(self.opened)
        self.lineItems, self.total = connection(self.lines), Decimal(0)

    @classmethod
    def like(cls, order):
        made = cls(f"#{order.number}", order.email, placed=order.placed_on)
        for item in order.items:
            made.add(item.name, item.price.amount, item.quantity)
        made.pay(made.total)
        if order.shipped_on:
            made.send(noon(order.shipped_on), deliveredAt=noon(order.delivered_on))
        home = order.address
        first, last = home.name.split()
        made.address_to(
            {"firstName": first, "lastName": last, "address1": home.line1, "city": home.city}
            | {"provinceCode": home.region, "zip": home.postcode, "countryCode": home.country}
        )
        return made

    def money(self, amount):
        """It has no amount in the shop's own currency, so asking for one is an error."""
        return {"presentmentMoney": {"amount": str(amount), "currencyCode": self.currency}}

    def add(self, name, price, quantity=1, discounts=(), taxes=()):
        line = {"id": gid("LineItem"), "name": name, "originalTotalSet": self.money(price)}
        line["isGiftCard"] = False
        line["quantity"] = line["refundableQuantity"] = quantity
        line["discountAllocations"] = [{"allocatedAmountSet": self.money(d)} for d in discounts]
        line["taxLines"] = [{"priceSet": self.money(tax)} for tax in taxes]
        self.lines.append(line)
        self.total += Decimal(price) - sum(map(Decimal, discounts))
        self.total += 0 if self.taxesIncluded else sum(map(Decimal, taxes))

    def pay(self, amount, gateway="shopify_payments", manual=False):
        payment = {"id": gid("OrderTransaction"), "gateway": gateway, "paid": Decimal(amount)}
        self.payments.append(payment | {"left": Decimal(amount), "manualPaymentGateway": manual})

    def send(self, at, units=None, **fields):
        """`units` pairs lines with quantities. Without it, everything is sent."""
        self.displayFulfillmentStatus = "FULFILLED"
        parcel = {"status": "SUCCESS", "createdAt": at, "updatedAt": at, "trackingInfo": []}
        packed = [
            {"id": gid("FulfillmentLineItem"), "lineItem": line, "quantity": n, "returnable": n}
            for line, n in units or [(line, line["quantity"]) for line in self.lines]
        ]
        parcel |= {"packed": packed, "fulfillmentLineItems": connection(packed)}
        self.fulfillments.append(parcel | fields)

    def address_to(self, given):
        name = " ".join(filter(None, [given.get("firstName"), given.get("lastName")]))
        self.shippingAddress = given | {"name": name, "countryCodeV2": given["countryCode"]}

    def refund(self, shares, units=(), note=None, statuses=()):
        """`shares` pairs a payment, or None for store credit, with an amount."""
        statuses, transactions, settled = list(statuses), [], Decimal(0)
        for payment, amount in shares:
            status = statuses.pop(0) if statuses else "SUCCESS"
            settled += Decimal(amount) if status == "SUCCESS" else 0
            if payment and status != "FAILURE":
                payment["left"] -= Decimal(amount)
            gateway = payment["gateway"] if payment else "shopify_store_credit"
            made = {"kind": "REFUND", "status": status, "gateway": gateway, "amount": amount}
            transactions.append(made | {"amountSet": self.money(amount)})
        for line, quantity in units:
            line["refundableQuantity"] -= quantity
        refund = {
            "note": note,
            "processedAt": self.processedAt,
            "moved": [each for each in transactions if each["status"] != "FAILURE"],
            "totalRefundedSet": self.money(settled),
            "transactions": connection(transactions),
            "refundLineItems": connection([{"quantity": quantity} for _, quantity in units]),
        }
        self.refunds.append(refund)
        return refund

    def moved(self):
        return [(t["gateway"], t["amount"]) for refund in self.refunds for t in refund["moved"]]

    def held(self):
        return sum(p["paid"] for p in self.payments) - sum(Decimal(a) for _, a in self.moved())

    def totalPriceSet(self, info):
        return self.money(self.total)

    def totalReceivedSet(self, info):
        return self.money(sum(payment["paid"] for payment in self.payments))

    def suggestedRefund(self, info, **arguments):
        suggested = [
            {"gateway": payment["gateway"], "parentTransaction": payment}
            | dict.fromkeys(["amountSet", "maximumRefundableSet"], self.money(payment["left"]))
            for payment in self.payments
            if payment["left"]
        ]
        return {"suggestedTransactions": suggested}
