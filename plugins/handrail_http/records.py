"""An order and a product, as a shop's endpoints write them."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from babel.numbers import is_currency
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from handrail import Address, Item, Money, Order, Parcel, PastPayout, Product, Variant


def _known(code: str) -> str:
    if not is_currency(code.upper()):
        raise ValueError("Use an ISO 4217 code, such as USD")
    return code.upper()


Currency = Annotated[str, AfterValidator(_known)]
Text = Annotated[str, Field(min_length=1)]
Amount = Annotated[Decimal, Field(ge=0, lt=10**15)]


class Reply(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class Record(Reply):
    # A misspelt `returned` would otherwise pass for 0, and the item be refunded again.
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def null_is_absent(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {key: value for key, value in given.items() if value is not None}
        return given


class ShopAddress(Record):
    name: str
    line1: str
    line2: str = ""
    city: str
    region: str = ""
    postcode: str = ""
    country: str = Field(pattern="^[A-Z]{2}$")


class ShopItem(Record):
    name: Text
    price: Amount
    quantity: int = Field(1, ge=1)
    returned: int = Field(0, ge=0)
    partly_refunded: Amount = Decimal(0)
    id: str = ""
    product: str = ""
    variant: str = ""
    final_sale: bool = False
    gift_card: bool = False


class ShopParcel(Record):
    contents: dict[Text, Annotated[int, Field(ge=1)]] = Field(min_length=1)
    shipped_on: date | None = None
    expected_on: date | None = None
    delivered_on: date | None = None
    tracking: str | None = None


class ShopPayout(Record):
    amount: Amount
    on: date | None = None
    credit: bool = False
    status: Literal["paid", "pending", "failed"] = "paid"


class ShopOrder(Record):
    number: Text
    email: Text
    currency: Currency
    items: list[ShopItem] = Field(min_length=1)
    state: Literal["unshipped", "shipped", "delivered", "cancelled"]
    speed: str = ""
    placed_on: date | None = None
    shipped_on: date | None = None
    delivered_on: date | None = None
    tracking: str | None = None
    tracking_link: str | None = None
    address: ShopAddress | None = None
    shipping: Amount = Decimal(0)
    goodwill: Amount = Decimal(0)
    refundable: Amount | None = None
    id: str = ""
    payment: str = ""
    parcels: list[ShopParcel] = []
    payouts: list[ShopPayout] = []
    risk: Literal["disputed", "high"] | None = None

    @field_validator("items")
    @classmethod
    def differ(cls, items: list[ShopItem]) -> list[ShopItem]:
        if len({item.name.casefold() for item in items}) < len(items):
            raise ValueError("Give each item a name of its own, such as with its size")
        return items

    @model_validator(mode="after")
    def is_dated(self) -> Self:
        if self.state in ("shipped", "delivered") and not (self.shipped_on or self.delivered_on):
            raise ValueError(f"A {self.state} order needs shipped_on or delivered_on")
        return self

    @model_validator(mode="after")
    def packs_its_own_items(self) -> Self:
        names = {item.name for item in self.items}
        if any(set(parcel.contents) - names for parcel in self.parcels):
            raise ValueError("Name a parcel's contents exactly as in items")
        return self

    def as_order(self) -> Order:
        return Order(
            **self.model_dump(exclude={"currency", "items", "address", "parcels", "payouts"}),
            items=[
                Item(**item.model_dump(exclude={"price"}), price=Money(item.price, self.currency))
                for item in self.items
            ],
            address=Address(**self.address.model_dump()) if self.address else None,
            parcels=[Parcel(**each.model_dump()) for each in self.parcels],
            payouts=[
                PastPayout(
                    **each.model_dump(exclude={"amount"}), amount=Money(each.amount, self.currency)
                )
                for each in self.payouts
            ],
        )


class ShopVariant(Record):
    name: str = ""
    price: Amount
    in_stock: bool


class ShopProduct(Record):
    id: Text
    name: Text
    currency: Currency
    variants: list[ShopVariant] = Field(min_length=1)
    about: str = ""
    image: str = ""
    link: str = ""

    def as_product(self) -> Product:
        variants = [
            Variant(name=each.name, price=Money(each.price, self.currency), in_stock=each.in_stock)
            for each in self.variants
        ]
        return Product(**self.model_dump(exclude={"currency", "variants"}), variants=variants)
