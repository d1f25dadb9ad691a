"""What `handrail init` asks of every store, whatever its back end."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from babel import Locale
from babel.numbers import get_territory_currencies

from handrail.cli.interview import Interview, listed, setting
from handrail.cli.order_numbers import OrderNumber
from handrail.desk.config.email import EmailSettings
from handrail.desk.config.widget import WidgetSettings
from handrail.desk.settings import StoreSettings
from handrail.dialogue.patterns import find
from handrail.service.money import Money

Flags = Mapping[str, str | None]


def ask_about_the_store(interview: Interview, flags: Flags, name: str) -> dict[str, Any]:
    """The values that the store's templates take."""

    def get(flag: str, question: str, parse: Any, default: str | None) -> Any:
        return interview.get(f"--{flag}", flags[flag.replace("-", "_")], question, parse, default)

    store: dict[str, Any] = {}

    def top(key: str, question: str, default: str) -> None:
        store[key] = get(key.replace("_", "-"), question, setting(StoreSettings, key), default)
        store.update(StoreSettings(**store).model_dump(mode="json", include={key}))

    top("name", "The shop's name", name)
    top("locale", "Its language and country", "en_US")
    country = Locale.parse(store["locale"]).territory or "US"
    top("currency", "Its currency", next(iter(get_territory_currencies(country)), "USD"))
    store["time_zone"] = get("time-zone", "Its time zone, such as Europe/London", _zone, "UTC")
    origins = get("site", "Its web address, such as www.example.com (Enter to skip)", _origins, "")
    answers: dict[str, Any] = {
        "store": store,
        "origins": origins,
        "link_hosts": list(dict.fromkeys(urlsplit(origin).hostname for origin in origins)),
        "order": get("order-number", "A recent order number", OrderNumber, "#1001"),
        "refunds": {
            "window_days": get("return-days", "Days after delivery for a return", _days, "30"),
            "ceiling": get(
                "ceiling",
                "The most to pay for returns on one order without staff",
                lambda typed: _amount(typed, store["currency"], store["locale"]),
                "250",
            ),
            "address": get(
                "return-address", "Where to send returns, on one line (Enter to skip)", str, ""
            ),
        },
    }
    ceiling = Decimal(answers["refunds"]["ceiling"])
    answers["caps"] = {"customer": str(2 * ceiling), "store": str(8 * ceiling)}
    question = "A mail server to send codes through, as HOST or HOST:PORT (Enter to skip)"
    needed = flags["mail_from"] or flags["mail_user"]
    if email := get("mail-server", question, _mail_server, None if needed else ""):
        sender = setting(EmailSettings, "sender")
        email["sender"] = get("mail-from", "The address to send from", sender, None)
        if user := get("mail-user", "The mail server's user name (Enter for none)", str, ""):
            email |= {"username": user, "password_env": "SMTP_PASSWORD"}
    return answers | {"email": email}


def _zone(typed: str) -> str:
    """In any case, or by its city alone."""
    wanted = "/" + typed.lower().replace(" ", "_")
    zones = sorted(zone for zone in available_timezones() if f"/{zone.lower()}".endswith(wanted))
    meant = [zone for zone in zones if f"/{zone.lower()}" == wanted] or zones
    if len(meant) != 1:
        raise ValueError(f"Give a zone's name, such as {' or '.join(meant) or 'America/New_York'}.")
    return meant[0]


def _origins(typed: str) -> list[str]:
    """With and without www, since a shop seldom knows which its customers end up on."""
    origins = []
    for site in listed(typed):
        try:
            (origin,) = WidgetSettings(
                origins=[site if "://" in site else f"https://{site}"]
            ).origins
        except ValueError:
            raise ValueError("Give an address such as www.example.com, with no wildcard.") from None
        origins.append(origin)
        if "://www." in origin:
            origins.append(origin.replace("://www.", "://"))
        elif origin.count(".") == 1:
            origins.append(origin.replace("://", "://www."))
    return list(dict.fromkeys(origins))


def _days(typed: str) -> int:
    days = typed.lower().removesuffix("days").strip()
    if not (days.isdecimal() and len(days) <= 4):
        raise ValueError("Give a number of days, such as 30.")
    return int(days)


def _amount(typed: str, currency: str, locale: str) -> str:
    found = find("amount", typed, locale)
    if len(found) != 1 or "-" in typed:
        raise ValueError("Give one amount, such as 250.")
    return str(Money(Decimal(found[0].value), currency))


def _mail_server(typed: str) -> dict[str, Any]:
    host, _, port = typed.partition(":")
    try:
        settings = EmailSettings.model_validate({"host": host, "port": port or None})
    except ValueError:
        raise ValueError("Give a host and any port, such as smtp.example.com:587.") from None
    return settings.model_dump(exclude_defaults=True)
