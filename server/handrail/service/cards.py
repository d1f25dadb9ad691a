"""Cards: facts laid out for the customer. A card is plain data, so it outlives its plugin."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Self, TypeAlias

from pydantic import BaseModel, ConfigDict, model_validator


class Card(BaseModel):
    """Every part but the title is optional. They are drawn in this order."""

    model_config = ConfigDict(frozen=True)

    title: str
    badge: str = ""
    image: str = ""
    """The address of a picture."""
    text: str = ""
    steps: tuple[tuple[str, str, bool], ...] = ()
    """Each a label, a detail, and whether it has been reached."""
    bullets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    cells: tuple[tuple[str, ...], ...] = ()
    """A table's rows, under its `columns`."""
    rows: tuple[tuple[str, str], ...] = ()
    """Pairs of a label and a value."""
    link: str = ""
    link_label: str = ""
    plain: bool = False
    """It is said as text, and not drawn."""

    @model_validator(mode="after")
    def _cells_fit_the_columns(self) -> Self:
        if any(len(row) != len(self.columns) for row in self.cells):
            raise ValueError(f"Each row of cells needs {len(self.columns)}, one for each column")
        return self

    def as_text(self) -> str:
        heading = f"{self.title} ({self.badge})" if self.badge else self.title
        return "\n".join([heading, *(f"  {line}" for line in self._lines() if line)])

    def _lines(self) -> Iterator[str]:
        yield self.text
        for label, detail, reached in self.steps:
            yield f"[{'x' if reached else ' '}] {_labelled(label, detail)}"
        yield from (f"- {bullet}" for bullet in self.bullets)
        for row in self.cells:
            yield "- " + "; ".join(map(_labelled, self.columns, row))
        yield from (f"{label}: {value}" for label, value in self.rows)
        yield self.link and _labelled(self.link_label, self.link)


def stacked_on(card: Card, last: Card) -> Card:
    """As one of a stack: without the rows that its title or the last card states."""
    rows = tuple(
        row for row in card.rows if row not in last.rows and f" {row[1]} " not in f" {card.title} "
    )
    return card.model_copy(update={"rows": rows})


def _labelled(label: str, value: str) -> str:
    return ": ".join(filter(None, [label, value]))


Cards: TypeAlias = Mapping[str, Callable[..., Card]]
"""By name, the functions that fill each kind of card."""


def _product(name: str, price: str, *, about: str = "", image: str = "", link: str = "") -> Card:
    return Card(title=name, badge=price, text=about, image=image, link=link, link_label="View it")


def _list(title: str, entries: Iterable[str]) -> Card:
    return Card(title=title, bullets=tuple(entries))


def _table(title: str, columns: Iterable[str], rows: Iterable[Iterable[str]]) -> Card:
    return Card(title=title, columns=tuple(columns), cells=tuple(map(tuple, rows)))


def _link(title: str, link: str, *, label: str = "Open", about: str = "") -> Card:
    return Card(title=title, text=about, link=link, link_label=label)


STOCK_CARDS: Cards = {"product": _product, "list": _list, "table": _table, "link": _link}
