"""Chats with the outdoor store on a scripted reader, so that the dialogue alone is under test."""

from dataclasses import replace

from handrail.desk.rehearsal import Rehearsal, rehearse
from handrail.service.combining import combine
from handrail.testing import ScriptedReader

BOOTS = "1234567890 ana@example.com"
JACKET = "5550001111 ana@example.com"
THREE_ITEMS = "7770003333 lee@example.com"
SCRIPT = {
    "return please": {"intent": "refund"},
    "it came broken": {"intent": "refund", "reason": "damaged"},
    "where is it": {"intent": "track"},
    "send it faster": {"intent": "shipping"},
    "reset my password": {"intent": "password"},
    "sure thing": {"confirm": "yes", "yes_no": "yes", "more": "more"},
    "nope": {"confirm": "no", "yes_no": "no", "more": "done"},
}


async def chat_after(*texts, script=None):
    chat = rehearse("outdoor", ScriptedReader(SCRIPT | (script or {})))
    for text in texts:
        await chat.send(text)
    return chat


def chat_with(service, script=None):
    """A chat with a service made for the test."""
    store = rehearse("outdoor", ScriptedReader(SCRIPT | (script or {}))).store
    return Rehearsal(replace(store, service=combine({"test": service}, store="Test")))


async def paid(chat):
    return [(p.kind, p.item, str(p.amount)) for p in await chat.store.back_ends[0].ledger()]
