"""Facts as the log, rules and templates hold them."""

from collections.abc import Mapping
from datetime import date

from babel.dates import format_date

from handrail.service.money import Money
from handrail.service.tools import Fact

PlainFacts = dict[str, str | int | bool | None]


def plain_facts(facts: Mapping[str, Fact], locale: str) -> PlainFacts:
    plain: PlainFacts = {}
    for name, fact in facts.items():
        if isinstance(fact, Money):
            plain[name] = fact.format(locale)
        elif isinstance(fact, date):
            plain[name] = format_date(fact, format="long", locale=locale)
        else:
            plain[name] = fact
    return plain
