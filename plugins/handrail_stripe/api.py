"""Stripe's SDK, with its failures put in the terms of a back end."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

import httpx2
import stripe

from handrail import BackEndError
from handrail_remote import Remote
from handrail_stripe.amounts import from_minor
from handrail_stripe.overlay import Refund

stripe.enable_telemetry = False


@dataclass(frozen=True)
class Payment:
    charge: stripe.Charge
    refunds: list[Refund]


class _Transport(stripe.HTTPClient):
    """The SDK's own retries skip a 429, and hide whether an earlier try may have arrived."""

    name = "httpx"

    def __init__(self, remote: Remote) -> None:
        super().__init__()
        self.remote = remote

    async def request_async(
        self, method: str, url: str, headers: Mapping[str, str], post_data: Any = None
    ) -> tuple[bytes, int, Mapping[str, str]]:
        path, changes = url.removeprefix(self.remote.url), method != "get"
        answer = await self.remote.send(
            method, path, changes=changes, headers=headers, content=post_data or None
        )
        return answer.content, answer.status_code, answer.headers


class Api:
    def __init__(self, url: str, key: str, zone: tzinfo) -> None:
        self._zone = zone
        transport = _Transport(Remote("Stripe", url, _complaint))
        self.v1 = stripe.StripeClient(key, base_addresses={"api": url}, http_client=transport).v1

    async def payment(self, reference: str) -> Payment | None:
        """None if it is not a payment that this account has taken."""
        with explained(), unless_missing():
            if re.fullmatch(r"pi_\w+", reference):
                intent = await self.v1.payment_intents.retrieve_async(reference)
                reference = str(intent.latest_charge)
            # A charge that was not made on a card starts py_.
            if re.fullmatch(r"(ch|py)_\w+", reference):
                charge = await self.v1.charges.retrieve_async(reference)
                page = await self.v1.refunds.list_async({"charge": charge.id, "limit": 100})
                refunds = [_refund(each, self._zone) async for each in page.auto_paging_iter()]
                return Payment(charge, refunds)
        return None

    async def refund(self, charge: str, minor: int, metadata: dict[str, str], key: str) -> Refund:
        with explained(changes=True):
            made = await self.v1.refunds.create_async(
                {"charge": charge, "amount": minor, "metadata": metadata},
                {"idempotency_key": f"{charge}-{key}"},
            )
        return _refund(made, self._zone)


@contextmanager
def explained(*, changes: bool = False) -> Iterator[None]:
    try:
        yield
    except stripe.AuthenticationError:
        # Its own message quotes part of the key.
        raise BackEndError("Stripe does not accept the API key. Make a new one.") from None
    except stripe.StripeError as error:
        key_in_use = error.http_status == 409 or isinstance(error, stripe.IdempotencyError)
        unsure = changes and (key_in_use or isinstance(error, stripe.APIError))
        said = f"Stripe answered {error.http_status}. {str(error.user_message)[:300]}"
        raise BackEndError(said, unsure=unsure) from None


@contextmanager
def unless_missing() -> Iterator[None]:
    try:
        yield
    except stripe.InvalidRequestError as error:
        if error.code != "resource_missing":
            raise


def _refund(refund: stripe.Refund, zone: tzinfo) -> Refund:
    fields = refund.to_dict()
    return Refund(
        id=refund.id,
        amount=from_minor(refund.amount, refund.currency),
        on=datetime.fromtimestamp(refund.created, zone).date(),
        status=refund.status or "pending",
        metadata=fields.get("metadata") or {},
        failure=fields.get("failure_reason") or "",
    )


def _complaint(response: httpx2.Response) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(response.json()["error"]["message"])
    return ""
