"""One order's rows, and the values in their cells."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache, cached_property
from math import gcd

from babel.numbers import is_currency

from handrail.importing.amounts import SCIENTIFIC, Amounts
from handrail.importing.dates import Dates
from handrail.importing.layouts import Layout
from handrail.importing.sales import decimals_of
from handrail.service.orders import Address
from handrail.sheets import BadRow

MOST_UNITS = 1_000_000
_is_currency = cache(is_currency)


@dataclass(frozen=True)
class Spelling:
    """What holds for a whole file."""

    layout: Layout
    amounts: Amounts
    dates: Dates
    currency: str | None


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


class OrderRows:
    """Without a row, a field is the order's own, and may stand on any or all of its rows."""

    def __init__(self, spelling: Spelling, rows: list[Row]) -> None:
        self.spelling, self.rows = spelling, rows
        self.line = rows[0].line
        """Of the cell last read, for a `BadRow` that it causes."""
        self.number = rows[0].cells["number"]
        self.heading = spelling.layout.heading

    def text(self, field: str, row: Row | None = None, *, needed: bool = False) -> str:
        rows = [row] if row else self.rows
        text, self.line = "", rows[0].line
        for each in rows:
            if not (cell := each.cells.get(field)):
                continue
            if not text:
                text, self.line = cell, each.line
            elif cell.casefold() != text.casefold():
                what = f"the {self.heading(field)} of order {self.number} differs on line"
                raise BadRow(f"{what} {each.line}", "Keep one version of the order.")
        if needed and not text:
            fix = (
                "Fill it in." if row else "Put back its first row, or remove it if it is no order."
            )
            raise BadRow(f"order {self.number} has no {self.heading(field)}", fix)
        return text

    def amount(self, field: str, row: Row | None = None, *, needed: bool = False) -> Decimal:
        decimals = decimals_of(self.currency)
        if not (text := self.text(field, row, needed=needed)):
            return Decimal(0)
        amount = self.spelling.amounts.read(text, self.heading(field), decimals)
        if needed and amount < 0:
            raise BadRow(f"its {self.heading(field)} is {text}, below zero", "Mend or remove it.")
        return amount

    def units(self, text: str) -> int:
        if not (whole := re.fullmatch(r"(\d{1,7})([.,]00?)?", text)) or int(whole[1]) > MOST_UNITS:
            what = f"a quantity is {text[:40]!r}"
            raise BadRow(what, f"Write a whole number, up to {MOST_UNITS}.")
        return int(whole[1])

    def moment(self, field: str) -> datetime | None:
        text = self.text(field)
        return self.spelling.dates.read(text, self.heading(field)) if text else None

    def reference(self, field: str) -> str:
        """Empty if a spreadsheet has rounded it, since it could then name something else."""
        return "" if SCIENTIFIC.fullmatch(text := self.text(field)) else text

    def once(self) -> list[Row]:
        """Its rows, as they would be had overlapping exports not been pasted together."""
        counts = Counter(tuple(row.cells.values()) for row in self.rows)
        copies, kept = gcd(*counts.values()), []
        for row in self.rows:
            if counts[cells := tuple(row.cells.values())]:
                counts[cells] -= copies
                kept.append(row)
        return kept

    @cached_property
    def currency(self) -> str:
        code = self.text("currency", needed=not self.spelling.currency) or self.spelling.currency
        if not code or not _is_currency(code.upper()):
            raise BadRow(f"its currency is {code!r:.40}", "Use an ISO 4217 code, such as USD.")
        return code.upper()

    @property
    def created(self) -> datetime:
        return self.spelling.dates.read(self.text("created", needed=True), self.heading("created"))

    @property
    def email(self) -> str:
        """Empty for a sale at a till, or to a customer since erased."""
        email = self.text("email").lower()
        if email and not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
            what = f"its {self.heading('email')} is {email[:40]!r}, not an address"
            raise BadRow(what, "Mend it, or leave it empty.")
        return email

    @property
    def address(self) -> Address | None:
        if not (line1 := self.text("line1")):
            return None
        country, postcode = self.text("country").upper(), self.text("postcode")
        if postcode.isdecimal() and country in ("US", "DE", "ES", "FI", "FR", "IT", "MX"):
            postcode = postcode.zfill(5)
        return Address(
            name=f"{self.text('name')} {self.text('last_name')}".strip(),
            line1=line1,
            line2=self.text("line2"),
            city=self.text("city"),
            region=self.text("region"),
            postcode=postcode,
            country=country,
        )

    def check_whole(self, items: Decimal, subtotal: Decimal, units: int) -> None:
        """Each unit's price may have been rounded."""
        if subtotal - items > units * Decimal(10) ** -decimals_of(self.currency):
            what = f"the items of order {self.number} make {items}, but its subtotal is {subtotal}"
            self.text("subtotal")
            raise BadRow(what, "Put back its missing rows, or export the file again.")
