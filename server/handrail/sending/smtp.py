"""Hands letters to a store's mail server."""

import ssl
from asyncio import WriteTransport
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from typing import Literal

import aiosmtplib

from handrail.sending.letters import Letter
from handrail.service.alerts import DeliveryError

PORTS = {"starttls": 587, "tls": 465, "none": 25}
REPLY_SHOWN = 200


@dataclass(frozen=True, kw_only=True)
class MailServer:
    host: str
    port: int | None
    security: Literal["starttls", "tls", "none"]
    tls: ssl.SSLContext
    username: str
    password: str = field(repr=False)
    store_name: str
    sender: str
    reply_to: str

    async def send(self, letter: Letter, key: str) -> None:
        """`key` is the same on every attempt. Raises `DeliveryError`."""
        async with self._session() as smtp:
            await self._log_in(smtp)
            message = self._message(letter, f"<{key}@{self._domain}>")
            await smtp.send_message(message, sender=self.sender, recipients=letter.to)

    async def check(self) -> None:
        """Log in and offer the sender, but send nothing. Raises `DeliveryError`."""
        async with self._session() as smtp:
            try:
                await self._log_in(smtp)
                await smtp.mail(self.sender)
            finally:
                # TLS says goodbye in the background, and a command's loop would end before that.
                if isinstance(smtp.transport, WriteTransport):
                    smtp.transport.abort()

    async def _log_in(self, smtp: aiosmtplib.SMTP) -> None:
        if self.username:
            await smtp.login(self.username, self.password)

    @property
    def _domain(self) -> str:
        return self.sender.rpartition("@")[2]

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[aiosmtplib.SMTP]:
        try:
            async with aiosmtplib.SMTP(
                hostname=self.host,
                port=self.port or PORTS[self.security],
                local_hostname=self._domain,
                use_tls=self.security == "tls",
                start_tls=self.security == "starttls",
                tls_context=self.tls,
            ) as smtp:
                yield smtp
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise self._refusal(min(error.recipients, key=lambda each: each.code)) from None
        except aiosmtplib.SMTPResponseException as error:
            raise self._refusal(error) from None
        except OSError as error:
            if "certificate" in str(error).lower():
                raise DeliveryError("The mail server's TLS certificate is not trusted.") from None
            cause = "Could not talk to the mail server. Check host, port and security in [email]."
            raise DeliveryError(cause) from None
        except aiosmtplib.SMTPException as error:
            raise DeliveryError(f"The mail server will not do: {error}", permanent=True) from None

    def _message(self, letter: Letter, message_id: str) -> EmailMessage:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"] = Address(_one_line(self.store_name), addr_spec=self.sender)
        message["Reply-To"] = Address(_one_line(self.store_name), addr_spec=self.reply_to)
        message["To"] = [Address(addr_spec=address) for address in letter.to]
        message["Subject"] = _one_line(letter.subject)
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = message_id
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(letter.as_text())
        message.add_alternative(letter.as_html(self.store_name), subtype="html")
        return message

    def _refusal(self, error: aiosmtplib.SMTPResponseException) -> DeliveryError:
        if isinstance(error, aiosmtplib.SMTPAuthenticationError):
            # Its own words are left out, since they may repeat the login.
            cause = f"The mail server refused the login ({error.code}). Check the password."
        else:
            cause = f"The mail server answered {error.code}: {_one_line(error.message)}"
        return DeliveryError(cause[:REPLY_SHOWN], permanent=error.code >= 500)


def _one_line(text: str) -> str:
    return " ".join(text.split())
