"""Builds the places that a store sends to, from `[email]` and `[alerts.NAME]`."""

import ssl
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from handrail.desk.settings import StoreSettings
from handrail.sending.environment import read_secret
from handrail.sending.smtp import MailServer
from handrail.service.alerts import Notifier
from handrail.service.hooks import SetupError
from handrail.service.shop import ShopWindow, Showroom


@dataclass(frozen=True, kw_only=True)
class Destination:
    """Where some alerts go: through a notifier, or by the store's own mail."""

    kind: str
    types: Collection[str]
    notifier: Notifier | None = None
    to: Sequence[str] = ()


def is_made_up(back_ends: Sequence[object]) -> bool:
    """Whether the whole shop is, so that a mailbox on its storefront can stand in for mail."""
    return bool(back_ends) and all(isinstance(each, Showroom | ShopWindow) for each in back_ends)


def build_mail_server(store: StoreSettings, folder: Path) -> MailServer | None:
    """None if the store has none. Raises `SetupError`."""
    email = store.email
    if not email.host:
        if email.model_fields_set & {"port", "security", "username", "password_env", "ca_file"}:
            raise SetupError('Add the mail server, such as host = "smtp.example.com".')
        return None
    if email.sender is None:
        raise SetupError('Add the address to send from, such as sender = "help@example.com".')
    if bool(email.username) != bool(email.password_env):
        raise SetupError("Give both username and password_env, or neither.")
    if email.username and email.security == "none":
        raise SetupError('The password would travel unencrypted. Use security = "starttls".')
    try:
        tls = ssl.create_default_context(cafile=email.ca_file and folder / email.ca_file)
    except OSError:
        raise SetupError(f"ca_file should be certificates in PEM form: {email.ca_file}") from None
    variable = email.password_env
    return MailServer(
        host=email.host,
        port=email.port,
        security=email.security or ("tls" if email.port == 465 else "starttls"),
        tls=tls,
        username=email.username,
        password=variable and read_secret(variable, "password_env", "the mail password"),
        store_name=store.name,
        sender=email.sender,
        reply_to=email.reply_to or email.sender,
    )
