"""Whole refund conversations on a real desk, for every back end that moves money to inherit."""

import asyncio

import pytest

from handrail.desk.desk import Timing, open_desk
from handrail.desk.rehearsal import FOR_EVER
from handrail.desk.stores import load_store
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.identity import Verified
from handrail.testing import ScriptedReader
from support.desk import Customer
from support.far_end import LOSE_THE_REPLY

BROKEN = "the boots of order #1001 broke, ana@example.com"
BARE = BROKEN.replace("#", "")
SCRIPT = {x: {"intent": "refund", "item": "boots", "reason": "damaged"} for x in (BROKEN, BARE)}
STORE = """
name = "Shop"
{back_ends}
[plugins.orders]
order_pattern = '#?\\d{{4,6}}'
[plugins.refunds]
[plugins.accounts]
"""


def store_on(tmp_path, back_ends, script=SCRIPT):
    """A store whose back ends are given as tables of TOML."""
    (folder := tmp_path / "shop").mkdir(exist_ok=True)
    (folder / "store.toml").write_text(STORE.format(back_ends=back_ends), "utf-8")
    return load_store(folder, tmp_path, ScriptedReader(script))


async def at_read_back(desk, token="ana", words=BROKEN):
    customer = Customer(desk, token, "shop")
    proof = Verified(email="ana@example.com", how="token", until=FOR_EVER)
    await customer.send(words, ahead=lambda view: [proof])
    view = await customer.settled()
    assert view.pending and "$120.00" in view.pending.asked.cards[0].title, view.handoff
    return customer


async def agree(customer):
    await customer.press("Yes, go ahead")
    return await customer.settled()


async def told(customer):
    return " ".join(said.text for said in await customer.events(e.AgentSaid))


class RefundStories:
    """Needs the fixtures `far_end`, which holds the contract's orders, and `store`."""

    @pytest.fixture
    def back_end(self, store):
        return list(store.back_ends)

    @pytest.fixture
    async def desk(self, tmp_path, store):
        async with open_desk(tmp_path, [store], Timing(claim_wait=20)) as desk:
            yield desk

    @pytest.mark.parametrize("faults", [[], [LOSE_THE_REPLY], [429]], ids=str)
    async def test_the_customer_is_refunded_once(self, desk, far_end, faults):
        customer, far_end.faults = await at_read_back(desk), list(faults)
        assert far_end.refunded() == []
        view = await agree(customer)
        assert (far_end.refunded(), far_end.faults, view.handoff) == (["120.00"], [], None)
        assert "I've refunded $120.00" in await told(customer)

    @pytest.mark.parametrize(("status", "reason"), [(429, "tool_failed"), (500, "outcome_unknown")])
    async def test_staff_are_told_what_is_known(self, desk, far_end, status, reason):
        customer, far_end.faults = await at_read_back(desk), [status] * 10
        handoff = (await agree(customer)).handoff
        assert (far_end.refunded(), handoff.reason) == ([], reason)
        assert str(status) in handoff.note
        assert "refunded" not in await told(customer)

    async def test_no_money_moves_for_a_customer_who_cannot_be_verified(self, desk, far_end):
        view = await Customer(desk, "stranger", "shop").say(BROKEN)
        assert (view.handoff.reason, far_end.refunded()) == ("unverified", [])

    async def test_two_chats_at_once_refund_one_item_once(self, desk, far_end):
        customers = [await at_read_back(desk, "phone"), await at_read_back(desk, "laptop", BARE)]
        await asyncio.gather(*map(agree, customers))
        assert far_end.refunded() == ["120.00"]
        endings = sorted(["I've refunded" in await told(each) for each in customers])
        assert endings == [False, True]
