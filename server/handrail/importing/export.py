"""Reads an export in two passes: rows are gathered by order, and then each order is understood.

A spreadsheet may have sorted an order's rows apart, and the last date may settle how to read the
first, so nothing can be understood until the whole file has been seen.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from handrail.importing import shopify, woocommerce
from handrail.importing.amounts import LOST_DIGITS, SCIENTIFIC, Amounts
from handrail.importing.dates import Dates
from handrail.importing.layouts import AMOUNTS, DATES, LAYOUTS, SHOPIFY, Layout
from handrail.importing.order_rows import OrderRows, Row, Spelling
from handrail.importing.sales import Sale
from handrail.service.orders import order_key
from handrail.sheets import BadRow, BadRows, Sheet, read_lines, read_sheet, refusal

MOST_BYTES = 250_000_000
MOST_ROWS = 1_000_000
MOST_ROWS_AN_ORDER = 2_000
_JOINT = "\x1f"  # A kind of white space, so that no tidied cell holds it.
_AS_A_NUMBER = re.compile(r"(\d{1,3}(?:[,. ']\d{3})+|\d+)(?:[.,]00?)?")
_SPREADSHEET_ERROR = re.compile(r"#+|#[A-Z/0]+[?!]|#N/A")


class Export:
    """Raises `DefinitionError`, with the line of each problem."""

    def __init__(self, file: Path, dates: str | None = None, currency: str | None = None) -> None:
        self.file = file
        self.left_out = 0
        """Drafts, and orders with no items."""
        self._problems = BadRows(file)
        # One string a row, of only the columns that matter, to keep memory low.
        self._orders: dict[str, list[tuple[int, str]]] = {}
        self._sheet, self.layout = _open(file)
        self._columns = self.layout.columns(self._sheet.header)
        self._spelling = Spelling(self.layout, Amounts(), Dates(dates), currency)
        if not currency and "currency" not in self._columns:
            raise refusal(file, "it has no column for the currency", "Give it: --currency USD")

    def gather(self, on_row: Callable[[], object] = lambda: None) -> int:
        """The first pass. Gives the number of orders."""
        for count, (line, cells) in enumerate(self._sheet.rows):
            if count == MOST_ROWS:
                raise refusal(self.file, f"it has over {MOST_ROWS:,} rows", "Split it.")
            try:
                if isinstance(cells, BadRow):
                    raise cells
                self._keep(line, {field: _tidy(cells[at]) for field, at in self._columns.items()})
            except BadRow as bad:
                self._problems.add(line, bad)
            on_row()
        self._problems.raise_any()
        if not self._orders:
            raise refusal(self.file, "it has no orders", "Export some.")
        return len(self._orders)

    def sales(self) -> Iterator[Sale]:
        """The second pass. It raises only at its end, so use nothing from it until then."""
        understand = shopify.sale if self.layout is SHOPIFY else woocommerce.sale
        for key in list(self._orders):
            rows = OrderRows(self._spelling, [self._row(*kept) for kept in self._orders.pop(key)])
            try:
                if sale := understand(rows):
                    yield sale
                else:
                    self.left_out += 1
            except BadRow as bad:
                self._problems.add(rows.line, bad)
        self._problems.raise_any()

    def _keep(self, line: int, cells: dict[str, str]) -> None:
        cells["number"] = number = self._number(cells["number"])
        rows = self._orders.setdefault(order_key(number), [])
        if len(rows) == MOST_ROWS_AN_ORDER:
            what = f"order {number} has over {MOST_ROWS_AN_ORDER:,} rows"
            raise BadRow(what, "Check its number, or remove it.")
        rows.append((line, _JOINT.join(cells.values())))
        for text in filter(None, map(cells.get, AMOUNTS)):
            self._spelling.amounts.notice(text)
        for text in filter(None, map(cells.get, DATES)):
            self._spelling.dates.notice(text, line)

    def _row(self, line: int, joined: str) -> Row:
        return Row(line, dict(zip(self._columns, joined.split(_JOINT), strict=True)))

    def _number(self, text: str) -> str:
        column = self.layout.heading("number")
        if not text:
            raise BadRow(f"its {column} is empty", "Give the order's number, or remove the row.")
        if SCIENTIFIC.fullmatch(text) or _SPREADSHEET_ERROR.fullmatch(text):
            raise BadRow(f"its {column} is {text}, so the order's number is lost", LOST_DIGITS)
        if not (found := _AS_A_NUMBER.fullmatch(text)):
            return text
        return ("#" if self.layout is SHOPIFY else "") + re.sub(r"\D", "", found[1])


def _open(file: Path) -> tuple[Sheet, Layout]:
    seen: list[tuple[list[str], int, Layout]] = []

    def is_header(line: int, names: list[str]) -> bool:
        for layout in LAYOUTS:
            columns = layout.columns(names)
            seen.append((layout.lacks(columns), line, layout))
            if not seen[-1][0]:
                if twice := [names[at] for at in columns.values() if names.count(names[at]) > 1]:
                    raise refusal(file, f"line {line} has two {twice[0]!r} columns", "Rename one.")
                return True
        return False

    if sheet := read_sheet(read_lines(file, MOST_BYTES), is_header):
        return sheet, seen[-1][2]
    lacking, line, layout = min(seen, key=lambda each: len(each[0]))
    if len(lacking) > len(layout.needs) // 2:
        what = "it has no header of a Shopify or WooCommerce export of orders"
        raise refusal(file, what, "Export the shop's orders as CSV, with all columns.")
    what = f"line {line} is like a {layout.shop} header, but has no {' or '.join(lacking)} column"
    raise refusal(file, what, "Export the orders again, with all columns.")


def _tidy(cell: str) -> str:
    """Without the marks that make a spreadsheet keep a cell as text."""
    if not cell:
        return cell
    text = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if re.fullmatch(r"'(\S*\d|[-+=@].*)", text) else text
