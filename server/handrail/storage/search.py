"""The texts that search looks through. Each kind of database has its own index of them."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from sqlalchemy import (
    ColumnElement,
    Select,
    any_,
    column,
    delete,
    func,
    insert,
    literal_column,
    select,
    table,
)
from sqlmodel import Session, col

from handrail.storage.inbox_tables import SearchText
from handrail.storage.statements import Statement
from handrail.storage.tables import Conversation, table_of

_texts = table_of(SearchText)
_INSERT = Statement(insert(_texts))
_index = table("search_index", column("rowid"), column("text"))


def add(
    session: Session, conversation: str, texts: Sequence[str], tags: Collection[str] = ()
) -> None:
    """A tag may be taken off again, so it is marked: the index has it, and `holding` does not."""
    if words := [*_parts(" ".join(texts)), *(f"#{part}" for part in _parts(" ".join(tags)))]:
        _INSERT.run(session, {"conversation": conversation, "text": " ".join(words)})


def remove(session: Session, conversation: str) -> None:
    session.connection().execute(delete(_texts).where(_texts.c.conversation == conversation))


def holding(word: str) -> ColumnElement[bool]:
    """Whether a conversation has this word, or one that starts with it, by its own texts."""
    own = select(_texts.c.id).where(_texts.c.conversation == Conversation.id)
    start = " " + " ".join(_parts(word))
    # Not EXISTS, which PostgreSQL may answer for every conversation at once.
    return own.where((" " + _texts.c.text).contains(start)).limit(1).scalar_subquery().is_not(None)


def shortlist(session: Session, words: Sequence[str], most: int) -> ColumnElement[bool] | None:
    """Whether a conversation may have all the words, if one of those is in under `most` texts."""
    cut = list(filter(None, map(_parts, words)))
    # First without the last part, since every text with the "com" of an email would be fetched.
    clues = [(parts[:-1], False) for parts in cut if parts[1:]]
    clues += [(parts, True) for parts in sorted(cut, key=lambda parts: -len(parts[-1]))]
    for parts, as_start in clues:
        ids = _texts_with(session, parts, as_start=as_start)
        if (
            session.scalars(select(func.count()).select_from(ids.limit(most).subquery())).one()
            < most
        ):
            return _among(session, _conversations_of(ids))
    return None


def mentioning(session: Session, phrase: str) -> Select[str]:
    """The conversations that may have exactly this."""
    return _conversations_of(_texts_with(session, _parts(phrase), as_start=False))


def _among(session: Session, few: Select[str]) -> ColumnElement[bool]:
    if session.get_bind().dialect.name == "postgresql":
        # Given IN, it would go through every conversation in order, hoping to fill a page soon.
        return col(Conversation.id) == any_(func.array(few.scalar_subquery()))
    return col(Conversation.id).in_(few)


def _conversations_of(texts: Select[int]) -> Select[str]:
    if _texts in texts.columns_clause_froms:  # Joined to itself, the table would be read whole.
        return texts.with_only_columns(_texts.c.conversation).correlate(None)
    return select(_texts.c.conversation).where(_texts.c.id.in_(texts.correlate(None)))


def _texts_with(session: Session, parts: Sequence[str], *, as_start: bool) -> Select[int]:
    if session.get_bind().dialect.name == "postgresql":
        query = func.to_tsquery("simple", " & ".join(parts) + ":*" * as_start)
        indexed: ColumnElement[str] = literal_column("to_tsvector('simple', text)")
        return select(_texts.c.id).where(indexed.bool_op("@@")(query))
    # Between quotes, nothing is an operator.
    phrase = '"{}"{}'.format(" ".join(parts), "*" * as_start)
    return select(_index.c.rowid).where(_index.c.text.match(phrase))


def _parts(text: str) -> list[str]:
    """Cut and folded here, so that both kinds of database find the same."""
    letters = (
        x for x in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(x)
    )
    return re.findall(r"[^\W_]+", "".join(letters))
