"""What the fault benchmark changes inside a server. The product has no switch for any of it."""

import asyncio
import secrets
from dataclasses import replace

from handrail.desk.conversations import Conversations
from handrail.storage import leases
from handrail_sandbox.shop import SandboxShop

ONE_WAY_SECONDS = 0.03


def slow_the_shop(shared):
    """As a network would, so that kills fall on both sides of a payment."""
    pay, find_payout = SandboxShop.pay, SandboxShop.find_payout

    async def slowly(*arguments):
        await asyncio.sleep(ONE_WAY_SECONDS)
        status = await pay(*arguments)
        await asyncio.sleep(ONE_WAY_SECONDS)
        return status

    async def counted(*arguments):
        shared.recoveries.value += 1
        return await find_payout(*arguments)

    SandboxShop.pay, SandboxShop.find_payout = slowly, counted


def acknowledge_first():
    receive, pending = Conversations.receive, []

    async def at_once(*arguments, **message):
        pending.append(asyncio.create_task(receive(*arguments, **message)))

    Conversations.receive = at_once


def forget_message_ids():
    receive = Conversations.receive
    Conversations.receive = lambda *arguments, **message: receive(
        *arguments, **message | {"client_id": secrets.token_hex(6)}
    )


def forget_keys():
    pay = SandboxShop.pay
    SandboxShop.pay = lambda shop, order, payout: pay(
        shop, order, replace(payout, key=secrets.token_hex(6))
    )


def never_take_over():
    leases.take_over = lambda *arguments, **options: {}


SAFEGUARDS = {
    "commit-first": acknowledge_first,
    "message-ids": forget_message_ids,
    "keys": forget_keys,
    "takeover": never_take_over,
}
