"""What a desk holds, as its customers and staff would find it. Nothing here reads the clock."""

from datetime import date

from handrail.desk.customer_view import shown
from handrail.desk.reports.scope import Scope
from handrail.desk.search import words_of
from handrail.desk.state import State
from handrail.http.admin.reports import SECTIONS
from handrail.storage import log, queues

WORDED_LATER = ("milestone", "erased")
"""Their words are not stored, so a release may change them."""


def chat_in(session, conversation):
    tail = log.read(session, conversation)
    state = State(conversation).after(tail.store, tail.entries)
    lines = shown((entry.seq, entry.event) for entry in tail.entries)
    assert all(entry.readable for entry in tail.entries) and state.damaged_at is None, conversation
    return {
        "store": tail.store,
        "status": state.view.status,
        "transcript": [
            line.kind if line.kind in WORDED_LATER else line.as_text() for line in lines
        ],
    }


def found_by(session, query):
    return sorted(row.id for row in queues.listed(session, queues.Selection(words=words_of(query))))


def reports_of(session, store, since, until):
    days = map(date.fromisoformat, (since, until))
    scope = Scope(store.id, store.settings.time_zone, *days)
    sections = {name: build(session, scope, store) for name, build in SECTIONS.items()}
    return {name: [list(map(str, row)) for row in each.rows] for name, each in sections.items()}
