"""An email's words, and their plain and HTML forms."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from pydantic import BaseModel

_templates = Environment(
    loader=PackageLoader("handrail_web", "templates/mail"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Letter(BaseModel):
    to: list[str]
    subject: str
    intro: str
    quotes: list[tuple[str, str]] = []
    """Who said it, and what."""
    link_label: str = ""
    link: str = ""
    footer: str = ""

    def as_text(self) -> str:
        return _templates.get_template("letter.txt").render(letter=self).strip() + "\n"

    def as_html(self, store: str) -> str:
        return _templates.get_template("letter.html").render(letter=self, store=store)
