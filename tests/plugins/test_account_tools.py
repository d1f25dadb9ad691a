from handrail import Agent
from handrail.service.shop import Mail
from handrail.testing import ScriptedModel
from support.tool_calls import call_tool


async def test_only_an_account_gets_mail_and_the_result_gives_no_sign(store, shop):
    known, unknown = [
        await call_tool(store.service, "send-reset", {"email": email})
        for email in ("ana@example.com", "nobody@example.com")
    ]
    own = {"key", "receipt"}
    assert known.model_dump(exclude=own) == unknown.model_dump(exclude=own)
    assert known.receipt.status == unknown.receipt.status == "ok"
    (mail,) = map(Mail._make, await shop.mailbox())
    assert mail.to == "ana@example.com"
    assert "https://" in mail.body
    assert "https://" not in known.model_dump_json()


async def test_a_repeated_call_sends_one_mail(store, shop):
    for _ in range(2):
        await call_tool(store.service, "send-reset", {"email": "ana@example.com"}, key="key")
    assert len(await shop.mailbox()) == 1


async def test_no_model_can_send_a_reset():
    model = ScriptedModel(ScriptedModel.calls("send-reset", email="ana@example.com"), "done")
    exchange = model.talk_to(Agent("helper", "Help."), store="outdoor")
    await exchange.order("Go.")
    assert exchange.calls == []
