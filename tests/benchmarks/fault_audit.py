"""Compares what clients were told, the log, and the shop's ledger."""

import sys
from collections import Counter
from functools import partial

from handrail.desk.state import State
from handrail.dialogue import events as e
from handrail.storage import log
from handrail.storage.database import open_database

FAULTS = ("lost", "duplicated", "double_changes", "stranded")


async def audit(data, store, visits):
    ledger = Counter(payout.order for payout in await store.back_ends[0].ledger())
    found = Counter()
    async with open_database(data) as db:
        for visit in visits:
            tail = await db.read(partial(_whole_log, visit["conversation"]))
            found.update(judged := _judge(visit, tail, ledger[visit["order"]]))
            if faults := [name for name in FAULTS if judged[name]]:
                print(*faults, visit, *(x.event.kind for x in tail.entries), file=sys.stderr)
    return dict(found)


def _whole_log(conversation, session):
    return log.read(session, conversation, 0)


def _judge(visit, tail, payouts):
    state = State(visit["conversation"]).after(tail.store, tail.entries)
    events = [entry.event for entry in tail.entries]
    # Nobody says the same thing twice in a chat, so the words tell messages apart.
    stored = Counter(x.text for x in events if isinstance(x, e.CustomerSaid | e.StaffSaid))
    receipts = len({x.key for x in events if isinstance(x, e.CallFinished) and x.refunded})
    handed_off = any(isinstance(x, e.HandedOff) for x in events)
    unpaid = visit["wants_refund"] and not receipts
    return {
        "acknowledged": len(visit["acknowledged"]),
        "lost": sum(text not in stored for text in visit["acknowledged"])
        + max(0, visit["shown"] - len(events))
        + max(0, receipts - payouts),
        "duplicated": stored.total() - len(stored),
        "double_changes": max(0, payouts - 1),
        "stranded": int(not visit["finished"] or state.owes_work or (unpaid and not handed_off)),
        "chats": 1,
        "refunds": payouts,
        "refunds_to_staff": int(unpaid and handed_off),
    }
