"""The outdoor store with other ways to a refund, and staff at the Returns page's buttons."""

from handrail.desk.stores import find_store, load_store
from handrail.testing import ScriptedReader
from support.desk import SCRIPT
from support.staff_calls import ANA, ROBIN, Chat

ADDRESS = "12 Ridge Road, Boulder CO 80301"
WHERE = "where is my refund for order 1234567890, ana@example.com"


def shop_with(data, way="return-first", script=None, **more):
    settings = {"damaged": way, "return_address": ADDRESS, **more}
    table = "".join(f'{key} = "{value}"\n' for key, value in settings.items())
    text = (find_store("outdoor") / "store.toml").read_text("utf-8")
    text = text.replace("[plugins.refunds]\n", f"[plugins.refunds]\n{table}")
    reader = ScriptedReader(SCRIPT | {WHERE: {"intent": "refund-status", **ANA}} | (script or {}))
    return load_store("outdoor", data, reader, text=text)


class Returner(Chat):
    async def open_return(self):
        await self.agree_to_refund()
        await self.settled()
        return await self.kept()

    async def kept(self):
        return (await self.desk.returns.of_conversation(self.id))[-1].value

    async def propose(self, tool, who=ROBIN, **typed):
        typed |= {**ANA, "reference": (await self.kept()).reference}
        seen, calls = (await self.view()).seq, self.desk.staff_calls
        return await calls.submit(self.id, who, tool, typed, seen, unclaimed=True)

    async def carry_out(self, proposal, who=ROBIN):
        calls = self.desk.staff_calls
        return (await calls.confirm(self.id, who, proposal.seq, unclaimed=True)).result

    async def settle(self, tool, **typed):
        return await self.carry_out(await self.propose(tool, **typed))
