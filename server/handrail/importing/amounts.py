"""Reads amounts as a spreadsheet may have respelled them."""

import re
from decimal import Decimal

from handrail.sheets import BadRow

SCIENTIFIC = re.compile(r"-?\d+([.,]\d+)?E[+-]\d{1,3}", re.IGNORECASE)
LOST_DIGITS = "Export the file again, and import it without saving it from a spreadsheet."
_PLAIN = re.compile(r"\d{1,12}(\.\d{1,2})?")
_SIGN = r"(?:[A-Z]{0,3}[$¢-¥\u20a0-\u20c0]|[A-Z]{3}|(?:kr|Fr|Rs)\.?|zł|Kč|Ft|lei|R|円|元)?"
_DRESSED = re.compile(rf"([-(]?){_SIGN}([-(]?)([\d.,]{{0,32}})\)?{_SIGN}(-?)\)?")
_UNSPACED = str.maketrans("\u2212", "-", " '\u2019")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_BY_DECIMAL_MARK = {
    ".": re.compile(r"(\d{0,12}|[1-9]\d{0,2}(,\d{2,3}){0,3},\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d{0,12}|[1-9]\d{0,2}(\.\d{3}){1,3})(,\d+)?"),
}


class Amounts:
    """One file's. Whether 1,249 is above a thousand is settled by the other amounts in it."""

    def __init__(self) -> None:
        self._marks: set[str] = set()

    def notice(self, text: str) -> None:
        if _PLAIN.fullmatch(text):
            self._marks.update("." if "." in text else "")
        elif dressed := _DRESSED.fullmatch(text.translate(_UNSPACED)):
            marks = _possible_marks(dressed[3])
            self._marks.update(marks if len(marks) == 1 else "")

    def read(self, text: str, column: str, decimals: int) -> Decimal:
        """`decimals` is how many its currency has."""
        if not text or _PLAIN.fullmatch(text):
            return Decimal(text or 0)
        if SCIENTIFIC.fullmatch(text):
            return _in_full(text, column, decimals)
        dressed = _DRESSED.fullmatch(text.translate(_UNSPACED))
        negative = bool(dressed and (dressed[1] or dressed[2] or dressed[4]))
        # The accounting format writes zero as a dash.
        marks = _possible_marks(dressed[3]) if dressed and (dressed[3] or negative) else []
        if not dressed or not marks:
            raise BadRow(f"its {column} is {text[:40]!r}, not an amount", "Write it as 1249.50.")
        digits, mark = dressed[3], marks[0]
        if _EITHER.fullmatch(digits):
            if len(self._marks) == 1:
                [mark] = self._marks
            elif not self._marks and decimals < 3:
                mark = "." if "," in digits else ","
            else:
                what = f"its {column} is {text}, where the mark may be for decimals or thousands"
                raise BadRow(what, "Write the file's amounts without thousands marks.")
        amount = Decimal(digits.replace("," if mark == "." else ".", "").replace(",", ".") or 0)
        return -amount if negative else amount


def _in_full(text: str, column: str, decimals: int) -> Decimal:
    """Scientific notation will do only if it runs to the currency's last decimal."""
    amount = Decimal(text.replace(",", "."))
    if amount and (int(amount.as_tuple().exponent) > -decimals or amount.adjusted() >= 12):
        raise BadRow(f"its {column} is {text}, which may have lost digits", LOST_DIGITS)
    return amount or Decimal(0)


def _possible_marks(digits: str) -> list[str]:
    return [mark for mark, form in _BY_DECIMAL_MARK.items() if form.fullmatch(digits)]
