"""The texts that search looks through. Only `holding` and `compact` are particular to SQLite."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, column, delete, insert, select, table, text
from sqlmodel import Session, col

from handrail.storage.inbox_tables import SearchText
from handrail.storage.tables import Conversation, table_of

_texts = table_of(SearchText)
_INSERT = insert(_texts)
_index = table("search_index", column("rowid"), column("text"))
# A row of no conversation says that the index still holds words of removed texts.
_REMOVED = ""


def add(session: Session, conversation: str, texts: Sequence[str]) -> None:
    if texts:
        found = {"conversation": conversation, "text": "\n".join(texts)}
        session.connection().execute(_INSERT, found)


def remove(session: Session, conversation: str) -> None:
    """It can no longer be found. Its words leave the index itself at the next `compact`."""
    theirs = _texts.c.conversation.in_([conversation, _REMOVED])
    session.connection().execute(delete(_texts).where(theirs))
    add(session, _REMOVED, [""])


def needs_compacting(session: Session) -> bool:
    return session.scalar(select(_texts.c.id).where(_texts.c.conversation == _REMOVED)) is not None


def compact(session: Session) -> None:
    connection = session.connection()
    connection.execute(delete(_texts).where(_texts.c.conversation == _REMOVED))
    connection.execute(text("INSERT INTO search_index (search_index) VALUES ('optimize')"))


def holding(word: str) -> ColumnElement[bool]:
    """Whether a conversation has this word, or one that starts with it."""
    # Between quotes, nothing is an operator.
    phrase = '"{}"*'.format(word.replace('"', '""'))
    matches = select(_index.c.rowid).where(_index.c.text.match(phrase))
    return col(Conversation.id).in_(select(_texts.c.conversation).where(_texts.c.id.in_(matches)))
