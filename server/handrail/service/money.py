"""An amount of money, which is never a float and never without its currency."""

from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        """The canonical form that tools are called with, such as `120.00`."""
        return f"{self.amount:.{get_currency_precision(self.currency)}f}"

    def format(self, locale: str) -> str:
        return format_currency(self.amount, self.currency, locale=locale)
