"""Cards: facts laid out for the customer, each with a plain-text form."""

from pydantic import BaseModel, ConfigDict


class Card(BaseModel):
    model_config = ConfigDict(frozen=True)

    title: str
    badge: str = ""
    rows: tuple[tuple[str, str], ...] = ()
    """Pairs of a label and a value."""

    def as_text(self) -> str:
        heading = f"{self.title} ({self.badge})" if self.badge else self.title
        return "\n".join([heading, *(f"  {label}: {value}" for label, value in self.rows)])
