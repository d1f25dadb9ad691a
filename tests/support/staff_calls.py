"""Staff at work on a customer's orders, for tests that drive a desk directly."""

from dataclasses import replace

from handrail.desk.config.staff import StaffSettings
from handrail.dialogue import events as e
from handrail.testing import ScriptedReader
from support.desk import PERSON, SCRIPT, Customer, outdoor, refunds, staff

SLEEPING_BAG = "the sleeping bag of order 7770003333 broke, lee@example.com"
LEE = {"order_id": "7770003333", "email": "lee@example.com"}
ANA = {"order_id": "1234567890", "email": "ana@example.com"}
BAG = {"intent": "refund", "reason": "damaged", "item": "sleeping bag", **LEE}
ROBIN, SAM, ADMIN = staff(1), staff(2), staff(3)
ROBIN.role, SAM.role, ADMIN.role = "staff", "staff", "admin"


def shop(data, **limits):
    store = outdoor(data, ScriptedReader(SCRIPT | {SLEEPING_BAG: BAG}))
    settings = store.settings.model_copy(update={"staff": StaffSettings(**limits)})
    return replace(store, settings=settings)


async def paid(store):
    return [(payout.kind, str(payout.amount)) for payout in await refunds(store)]


class Chat(Customer):
    """A conversation from both sides."""

    async def ask_above_the_ceiling(self):
        await self.say(SLEEPING_BAG)
        await self.press("Yes, go ahead")
        assert (await self.settled()).handoff.reason == "approval"
        return await self.approval()

    async def approval(self):
        return (await self.view()).approvals[-1].call.key

    async def decide(self, who, key, approved=True):
        await self.desk.staff_calls.decide(self.id, who, key, approved=approved)
        return await self.settled()

    async def with_staff(self, who=ROBIN):
        await self.say(PERSON)
        await self.desk.handoffs.claim(self.id, who)
        return self

    async def submit(self, who, tool, **typed):
        seen = (await self.view()).seq
        return await self.desk.staff_calls.submit(self.id, who, tool, typed, seen)

    async def confirm(self, who, proposal):
        return await self.desk.staff_calls.confirm(self.id, who, proposal.seq)

    async def run(self, who, tool, **typed):
        """Fill in a change, confirm it, and give its result."""
        return (await self.confirm(who, await self.submit(who, tool, **typed))).result

    async def lines(self):
        return [each.text for each in await self.events(e.AgentSaid | e.StaffSaid)]
