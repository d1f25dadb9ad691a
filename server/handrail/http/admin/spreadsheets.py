"""CSV in which no cell can run as a formula."""

from collections.abc import Iterable
from io import StringIO

from defusedcsv import csv

from handrail.http.templates import PRIVATE

MARK = "\ufeff"
"""Without this at the start, Excel garbles accented names."""


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    # defusedcsv looks at the first character, and a spreadsheet may look past white space.
    cells = ([str(cell).strip() for cell in row] for row in rows)
    csv.writer(text := StringIO(), quoting=csv.QUOTE_ALL).writerows(cells)
    return text.getvalue()


def saved_as(name: str) -> dict[str, str]:
    return {**PRIVATE, "Content-Disposition": f'attachment; filename="{name}.csv"'}
