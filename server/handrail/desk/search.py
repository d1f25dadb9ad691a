"""Finds conversations by word, email or order."""

from collections.abc import Iterator, Sequence
from functools import partial

from sqlmodel import Session

from handrail.desk.parts import Part
from handrail.desk.refusals import Refused
from handrail.desk.state import State
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.triage import Noted, Tagged
from handrail.dialogue.desk_events.visitors import Rated
from handrail.dialogue.desk_events.waiting import EmailLeft
from handrail.storage import search
from handrail.storage.appends import Write
from handrail.storage.log import Entry
from handrail.storage.rows import one_line

QUERY_LIMIT = 200
WORD_LIMIT = 12


def words_of(query: str) -> list[str]:
    """What must all be found in a conversation. Raises `Refused`."""
    typed = one_line(query).split()
    words = [word for word in typed if any(map(str.isalnum, word))]
    if len(query) > QUERY_LIMIT or len(words) > WORD_LIMIT:
        raise Refused(f"A search can have {WORD_LIMIT} words, and {QUERY_LIMIT} characters.")
    if typed and not words:
        raise Refused("A search needs a letter or a digit.")
    return words


class Search(Part):
    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        texts, tags = _texts(entries), _tags(entries)
        if not (texts or tags):
            return None
        return partial(search.add, conversation=state.conversation, texts=texts, tags=tags)

    def erase(self, session: Session, conversation: str) -> None:
        search.remove(session, conversation)


def reindex(session: Session, conversation: str, whole_log: Sequence[Entry]) -> None:
    search.remove(session, conversation)
    search.add(session, conversation, _texts(whole_log), _tags(whole_log))


def _texts(entries: Sequence[Entry]) -> list[str]:
    texts: list[str] = []
    for entry in entries:
        if isinstance(entry.event, Erased):
            texts.clear()
        texts += [one_line(text) for text in _worth_finding(entry.event) if text]
    return texts


def _tags(entries: Sequence[Entry]) -> list[str]:
    tags: list[str] = []
    for entry in entries:
        if isinstance(entry.event, Erased):
            tags.clear()
        elif isinstance(entry.event, Tagged | e.HandedOff):
            tags += entry.event.tags
    return tags


def _worth_finding(event: e.Event) -> Iterator[str]:
    """Not the agent's lines or buttons, which every conversation shares."""
    match event:
        case e.Opened():
            # The inbox shows the id's start; webhooks and the audit trail give it whole.
            yield f"Visitor {event.conversation}"
        case e.CustomerSaid(press=None) | e.StaffSaid() | Noted():
            yield event.text
        case e.ValueSet():
            yield event.label
        case e.CallFinished():
            yield from (value.label for value in event.values.values())
            yield from (record.name for found in event.records.values() for record in found)
        case EmailLeft():
            yield event.email
        case Rated():
            yield event.comment
