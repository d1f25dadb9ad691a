"""What WooCommerce sends, as far as it is used."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, NaiveDatetime

REASON = "Support chat, ref. "
# It writes an amount that was never set as "".
Amount = Annotated[Decimal, BeforeValidator(lambda sent: sent or 0)]
Text = Annotated[str, BeforeValidator(lambda sent: str(sent or ""))]


class Tax(BaseModel):
    id: int
    total: Amount


class Meta(BaseModel):
    key: str
    value: Any


class Line(BaseModel):
    """A product, a fee or shipping. In a refund its figures are negative."""

    id: int
    name: Text = ""
    product_id: int | None = None
    quantity: Amount = Decimal(0)
    total: Amount
    total_tax: Amount
    taxes: list[Tax] = []
    meta_data: list[Meta] = []

    @property
    def with_tax(self) -> Decimal:
        return self.total + self.total_tax

    def refunds(self, bought: "Line") -> bool:
        origins = (str(meta.value) for meta in self.meta_data if meta.key == "_refunded_item_id")
        return str(bought.id) in origins


class Contact(BaseModel):
    first_name: Text = ""
    last_name: Text = ""
    address_1: Text = ""
    address_2: Text = ""
    city: Text = ""
    state: Text = ""
    postcode: Text = ""
    country: Text = ""
    email: Text = ""


class Refund(BaseModel):
    id: int
    amount: Amount
    reason: Text
    refunded_payment: bool
    date_created_gmt: NaiveDatetime | None = None
    line_items: list[Line] = []

    @property
    def is_unconfirmed(self) -> bool:
        """Staff's own refunds that skip the gateway were paid by hand."""
        return self.reason.startswith(REASON) and not self.refunded_payment


class RefundTotal(BaseModel):
    total: Amount


class WooOrder(BaseModel):
    id: int
    number: Text
    status: str
    currency: str
    total: Amount
    total_tax: Amount
    billing: Contact
    shipping: Contact
    payment_method: Text
    payment_method_title: Text
    transaction_id: Text
    date_created_gmt: NaiveDatetime | None
    date_modified_gmt: NaiveDatetime | None
    date_paid_gmt: NaiveDatetime | None
    date_completed_gmt: NaiveDatetime | None
    line_items: list[Line]
    shipping_lines: list[Line]
    fee_lines: list[Line]
    refunds: list[RefundTotal]

    @property
    def refunded(self) -> Decimal:
        return sum((abs(each.total) for each in self.refunds), Decimal(0))

    @property
    def refundable(self) -> Decimal:
        paid = self.date_paid_gmt or self.date_completed_gmt
        return max(self.total - self.refunded, Decimal(0)) if paid else Decimal(0)


class Gateway(BaseModel):
    title: Text = ""
    enabled: bool = False
    # PHP sends a list that has had an entry removed as an object.
    method_supports: list[str] | dict[str, str] = []

    @property
    def can_refund(self) -> bool:
        features = self.method_supports
        return "refunds" in (features.values() if isinstance(features, dict) else features)


class StatusCount(BaseModel):
    slug: str
    total: int


class Option(BaseModel):
    value: Text


class Complaint(BaseModel):
    code: str = ""
    message: str = ""
