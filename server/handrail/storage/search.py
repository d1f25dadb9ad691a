"""The texts that search looks through. Only `holding` and its index are particular to SQLite."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, column, delete, insert, select, table
from sqlmodel import Session, col

from handrail.storage.inbox_tables import SearchText
from handrail.storage.tables import Conversation, table_of

_texts = table_of(SearchText)
_INSERT = insert(_texts)
_index = table("search_index", column("rowid"), column("text"))


def add(session: Session, conversation: str, texts: Sequence[str]) -> None:
    if texts:
        found = {"conversation": conversation, "text": "\n".join(texts)}
        session.connection().execute(_INSERT, found)


def remove(session: Session, conversation: str) -> None:
    session.connection().execute(delete(_texts).where(_texts.c.conversation == conversation))


def holding(word: str) -> ColumnElement[bool]:
    """Whether a conversation has this word, or one that starts with it."""
    # Between quotes, nothing is an operator.
    phrase = '"{}"*'.format(word.replace('"', '""'))
    matches = select(_index.c.rowid).where(_index.c.text.match(phrase))
    return col(Conversation.id).in_(select(_texts.c.conversation).where(_texts.c.id.in_(matches)))
