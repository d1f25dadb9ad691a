from decimal import Decimal

import pytest

from handrail import Money


@pytest.mark.parametrize(
    ("amount", "currency", "locale", "canonical", "shown"),
    [
        ("59.9", "USD", "en_US", "59.90", "$59.90"),
        ("1234.5", "EUR", "de_DE", "1234.50", "1.234,50\N{NO-BREAK SPACE}€"),
        ("1200", "JPY", "en_US", "1200", "¥1,200"),
        ("1.5", "KWD", "en_US", "1.500", "KWD1.500"),
    ],
)
def test_an_amount_has_its_currencys_decimals(amount, currency, locale, canonical, shown):
    money = Money(Decimal(amount), currency)
    assert (str(money), money.format(locale)) == (canonical, shown)
