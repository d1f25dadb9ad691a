"""The sample data that a sandbox shop starts with."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    EmailStr,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from handrail import Money, SetupError

Name = Annotated[str, Field(min_length=1)]
Speed = Literal["standard", "express", "overnight"]
DaysAgo = Annotated[int, Field(ge=0, le=36_500)]


def _payable(price: Decimal, info: ValidationInfo) -> Decimal:
    currency = str(info.context)
    if Decimal(str(Money(price, currency))) != price:
        raise ValueError(f"{price} is not an amount in {currency}. Use fewer decimals")
    return price


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)


class SampleItem(Table):
    name: Name
    price: Annotated[Decimal, Field(ge=0), AfterValidator(_payable)]
    quantity: int = Field(1, ge=1, le=1000)
    variant: str = ""
    final_sale: bool = False
    gift_card: bool = False


class SampleParcel(Table):
    contents: dict[Name, Annotated[int, Field(ge=1)]] = Field(min_length=1)
    shipped_days_ago: DaysAgo
    delivered_days_ago: DaysAgo | None = None
    expected_in_days: int | None = Field(None, ge=-36_500, le=36_500)
    tracking: Name | None = None


class SampleProduct(Table):
    name: Name
    price: Annotated[Decimal, Field(ge=0), AfterValidator(_payable)]
    about: str = ""
    variants: list[Name] = []
    sold_out: list[Name] | bool = False


class SampleOrder(Table):
    number: Name
    email: EmailStr
    items: list[SampleItem] = Field(min_length=1)
    speed: Annotated[Speed, BeforeValidator(lambda typed: str(typed).strip().lower())] = "standard"
    shipped_days_ago: DaysAgo | None = None
    delivered_days_ago: DaysAgo | None = None
    tracking: Name | None = None
    parcels: list[SampleParcel] = []
    risk: Literal["disputed", "high"] | None = None

    @model_validator(mode="after")
    def items_differ(self) -> Self:
        _refuse_repeats("item", (item.name for item in self.items))
        packed = {name for parcel in self.parcels for name in parcel.contents}
        if strays := packed - {item.name for item in self.items}:
            raise ValueError(f"A parcel holds {min(strays)!r}, which is not among the items")
        return self


class Sample(Table):
    accounts: list[EmailStr] = []
    orders: list[SampleOrder] = []
    products: list[SampleProduct] = []

    @model_validator(mode="after")
    def is_stocked(self) -> Self:
        if not (self.orders or self.accounts):
            raise ValueError("It is empty. Add [[orders]] or accounts")
        _refuse_repeats("order", (order.number for order in self.orders))
        _refuse_repeats("product", (product.name for product in self.products))
        return self


def _refuse_repeats(noun: str, names: Iterable[str]) -> None:
    for name, count in Counter(map(str.lower, names)).items():
        if count > 1:
            raise ValueError(f"The {noun} {name!r} is listed {count} times. Rename or remove one")


def read_sample(file: Path, currency: str) -> Sample:
    try:
        return _parse(file.read_text("utf-8-sig"), currency)
    except OSError as error:
        fix = "Create it, or name another file with `sample`."
        raise SetupError(f"{file}: {error.strerror}. {fix}") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        fix = "Mend that line, and save the file as UTF-8."
        raise SetupError(f"{file} is not valid TOML: {error}. {fix}") from None
    except ValidationError as error:
        faults = (
            f"{_place(fault['loc'])}{fault['msg'].removeprefix('Value error, ').rstrip('.')}."
            for fault in error.errors()
        )
        raise SetupError("\n  ".join([f"Mend {file}:", *faults])) from None


@lru_cache(maxsize=8)  # Every rehearsed chat builds its own shop.
def _parse(text: str, currency: str) -> Sample:
    return Sample.model_validate(tomllib.loads(text, parse_float=Decimal), context=currency)


def _place(path: tuple[int | str, ...]) -> str:
    """Such as `orders #2 email: `, counted from one as people count."""
    parts = [f"#{part + 1}" if isinstance(part, int) else part for part in path]
    return f"{' '.join(parts)}: " if parts else ""
