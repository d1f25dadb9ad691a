"""The texts that search looks through. Each kind of database has its own index of them."""

import re
import unicodedata
from collections.abc import Sequence

from sqlalchemy import ColumnElement, column, delete, func, insert, literal_column, select, table
from sqlmodel import Session, col

from handrail.storage.inbox_tables import SearchText
from handrail.storage.statements import Statement
from handrail.storage.tables import Conversation, table_of

_texts = table_of(SearchText)
_INSERT = Statement(insert(_texts))
_index = table("search_index", column("rowid"), column("text"))


def add(session: Session, conversation: str, texts: Sequence[str]) -> None:
    if texts:
        found = {"conversation": conversation, "text": " ".join(_parts(" ".join(texts)))}
        _INSERT.run(session, found)


def remove(session: Session, conversation: str) -> None:
    session.connection().execute(delete(_texts).where(_texts.c.conversation == conversation))


def holding(session: Session, word: str) -> ColumnElement[bool]:
    """Whether a conversation has this word, or one that starts with it."""
    found: ColumnElement[bool]
    if session.get_bind().dialect.name == "postgresql":
        query = " <-> ".join(_parts(word)) + ":*" if _parts(word) else ""
        found = literal_column("to_tsvector('simple', text)").op("@@", is_comparison=True)(
            func.to_tsquery("simple", query)
        )
    else:
        # Between quotes, nothing is an operator.
        phrase = '"{}"*'.format(" ".join(_parts(word)))
        found = _texts.c.id.in_(select(_index.c.rowid).where(_index.c.text.match(phrase)))
    return col(Conversation.id).in_(select(_texts.c.conversation).where(found))


def _parts(text: str) -> list[str]:
    """Cut and folded here, so that both kinds of database find the same."""
    letters = (
        x for x in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(x)
    )
    return re.findall(r"[^\W_]+", "".join(letters))
