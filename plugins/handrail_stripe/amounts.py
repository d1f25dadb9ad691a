"""Stripe's minor units, which are not always those of ISO 4217."""

from decimal import Decimal

from handrail import BackEndError, Money

_WHOLE = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
_THOUSANDTHS = "BHD JOD KWD OMR TND"
PLACES = dict.fromkeys(_WHOLE.split(), 0) | dict.fromkeys(_THOUSANDTHS.split(), 3)
# Stripe lists it both as having no decimals and as being sent with two.
IN_DOUBT = "UGX"


def to_minor(money: Money) -> int:
    places = PLACES.get(money.currency, 2)
    minor = money.amount.scaleb(places)
    if minor <= 0 or minor % (10 if places == 3 else 1):
        raise BackEndError(f"Stripe cannot refund exactly {money.amount} {money.currency}.")
    return int(minor)


def from_minor(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-PLACES.get(currency.upper(), 2))
