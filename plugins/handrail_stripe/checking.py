"""What `handrail doctor` tries on a Stripe account."""

from collections.abc import Awaitable
from dataclasses import dataclass

from handrail import BackEndError, Finding
from handrail_stripe.api import Api, explained, unless_missing

TEST_MODE = "This key is for test mode, so it will not find real payments."


@dataclass
class Checker:
    api: Api
    live: bool

    async def check(self) -> list[Finding]:
        v1 = self.api.v1
        reading = await _finding("Read Stripe's charges", v1.charges.list_async({"limit": 1}))
        if reading.fix:
            return [reading]
        return [
            reading,
            await _finding("Read PaymentIntents", v1.payment_intents.list_async({"limit": 1})),
            await _finding("Read refunds", v1.refunds.list_async({"limit": 1})),
            # No such charge can exist. A key without the permission is refused before that shows.
            await _finding("Make refunds", v1.refunds.create_async({"charge": "ch_handrail"})),
            Finding("Use a live key", "" if self.live else TEST_MODE, optional=True),
        ]


async def _finding(what: str, attempt: Awaitable[object]) -> Finding:
    try:
        with explained(), unless_missing():
            await attempt
    except BackEndError as error:
        return Finding(what, str(error))
    return Finding(what)
