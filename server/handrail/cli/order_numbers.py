"""Works out the shape of a shop's order numbers from one of them."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class OrderNumber:
    example: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"#? ?(?=.*\d)[A-Za-z\d][\w ./-]{0,39}", self.example, re.ASCII):
            raise ValueError("Give one order number that has a digit, such as #1001 or LH-20417.")

    @property
    def bare(self) -> str:
        return self.example.lstrip("# ").upper()

    @property
    def hint(self) -> str:
        return f"looks like {self.example}, and is in your confirmation email"

    @property
    def pattern(self) -> str:
        groups = re.split(r"([ _./-]+)", self.bare)
        last = max(index for index, group in enumerate(groups) if re.search(r"\d", group))
        return "".join(_group(group, counts=index == last) for index, group in enumerate(groups))

    def numbered(self, later: int) -> str:
        """Another of the same shape."""
        return re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + later) % 10), self.bare)


def _group(group: str, *, counts: bool) -> str:
    if not re.search(r"\d", group):
        return group.replace(".", r"\.")
    if not (parts := re.fullmatch(r"([A-Z]*)(\d+)([A-Z]*)", group)):
        return f"[A-Z0-9]{{{len(group)}}}"
    before, digits, after = parts.groups()
    size = len(digits)
    if not counts:
        return rf"{before}\d{{{size}}}{after}"
    # A counter grows, and older orders may be a digit shorter. Three digits are often a price.
    return rf"{before}\d{{{size - 1 if size > 4 else size},{max(size + 1, 6)}}}{after}"
