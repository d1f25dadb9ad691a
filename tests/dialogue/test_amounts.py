import pytest

from handrail.dialogue.by_staff.amounts import read_amount


@pytest.mark.parametrize(
    ("typed", "currency", "locale", "amount"),
    [
        *((t, "USD", "en_US", "12.50") for t in ("12.5", "$12.50", " $ 12.50 ", "12,50", "12,5")),
        *((t, "USD", "en_US", "12.00") for t in ("12", "12 usd", "USD12", "12$", "12 Dollars")),
        (".5", "USD", "en_US", "0.50"),
        ("$1,234.50", "USD", "en_US", "1234.50"),
        ("1,000.00", "USD", "en_US", "1000.00"),
        ("$5", "CAD", "en_US", "5.00"),
        ("1.234,50 €", "EUR", "de_DE", "1234.50"),
        ("12.50", "EUR", "de_DE", "12.50"),
        ("1 234,50", "EUR", "fr_FR", "1234.50"),
        ("1,500", "JPY", "ja_JP", "1500"),
        ("1.250", "KWD", "en_US", "1.250"),
    ],
)
def test_amounts_as_people_type_them(typed, currency, locale, amount):
    assert str(read_amount(typed, currency, locale)) == amount


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1,234", "could be 1.234 or 1234"),
        ("12.500", "could be 12.5 or 12500"),
        ("1.2345", "too many decimals"),
        ("0", "above zero"),
        *((t, "Type an amount in USD") for t in ("-5", "€5", "5%", "1e3", "NaN", "5 or 6", "1 2")),
        *((t, "Type an amount in USD") for t in ("", "$", "1,2,3", "12.5.0", "9" * 30, "1_0")),
    ],
)
def test_what_is_ambiguous_or_no_amount_is_refused(typed, why):
    with pytest.raises(ValueError, match=why):
        read_amount(typed, "USD", "en_US")
