"""Cuts a message into the pieces that are read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

PIECE_LIMIT = 10
KEPT = 512
"""Results remembered for recent texts: a turn's questions share them, and short replies recur."""
_PLAINER = str.maketrans({"\u2019": "'", "\U0001f44d": " yes "})
# A short number may be a price, a year or part of a name, so it must be marked as an order's. The
# word "number" goes with it, since what was left would read as a question about the number.
_ORDER_NUMBER = (
    r"(?<=order )(?<!to order )(?:(?:number|no\.?):? )?#?(?:[a-z]{1,3}-?)?\d{3}(?:[ -]?\d)*\b"
    r"|#\d{4}\b(?![ -]?\d)"
)
_VALUE = re.compile(
    rf"(?<![\w.+-])[\w.+-]+@[\w.-]+\.\w+|https?://\S+|{_ORDER_NUMBER}"
    r"|#?\b(?:[a-z]{1,3}-?)?\d(?:[ -]?\d){4,}\b"
)
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n+")
_CLAUSE_END = re.compile(
    r"(?<=[.!?;,:])\s+|(?<=[a-z],)(?=[a-z])|\n+|\s[-\u2013]+\s|\u2014"
    r"|\s(?=(?:but|because|although|though|otherwise|and (?:i|it|my|now|then|also|you|can))\b)"
)


def fold(text: str) -> str:
    """Lower case, with plain apostrophes, a thumbs-up as a word, and no broken characters."""
    whole = text.encode(errors="ignore").decode()
    return unicodedata.normalize("NFKC", whole).lower().translate(_PLAINER)


@lru_cache(KEPT)
def tidy(text: str) -> str:
    """Without emails, links and order numbers, whose spelling says nothing of what is meant."""
    spaced = re.sub(r"[^\S\n]+", " ", _VALUE.sub("", fold(text)))
    return re.sub(r" (?=[,.])", "", spaced).strip(" \n,.!;:-")


def holds_value(text: str) -> bool:
    return bool(_VALUE.search(fold(text)))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.replace("'", ""))


def split_clauses(text: str) -> list[str]:
    return [part for part in _CLAUSE_END.split(text) if part.strip()]


@lru_cache(KEPT)
def clauses(text: str) -> tuple[str, ...]:
    return _at_most_limit(split_clauses(text))


@lru_cache(KEPT)
def pieces(text: str) -> tuple[str, ...]:
    """The whole, its sentences and its clauses, each once."""
    sentences = _at_most_limit(_SENTENCE_END.split(text))
    return tuple(dict.fromkeys([text, *sentences, *clauses(text)]))


def _at_most_limit(parts: Iterable[str]) -> tuple[str, ...]:
    """Neighbours are joined as needed, so that a long message costs little and loses nothing."""
    kept = [part for part in parts if words(part)]
    step = max(1, -(-len(kept) // PIECE_LIMIT))
    return tuple(tidy(" ".join(kept[at : at + step])) for at in range(0, len(kept), step))
