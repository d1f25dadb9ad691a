"""Tells a message in another language from short or mistyped English."""

import re
from collections.abc import Container

from handrail.reading.local.identifier import load_identifier
from handrail.reading.local.text import tidy, words

INTENT = "language"
"""A store with an intent of this name has such messages read as that."""
FEWEST_LETTERS = 12
"""In bytes of UTF-8, so that a few Chinese characters are enough."""
ENGLISH_AT_MOST, OTHER_AT_LEAST = 0.005, 0.3
_NO_LANGUAGE = "zxx"
_NAME = re.compile(r"\b[A-Z][a-z]+(?: (?:[a-z]{2,3} ){0,2}[A-Z][a-z]+)+")


def is_foreign(text: str, english: Container[str]) -> bool:
    """The identifier is asked only if under half of the words are `english`."""
    text = tidy(_NAME.sub("", text))  # People and brands have names from every language.
    said = [word for word in words(text) if not word.isdigit()]
    too_short = len("".join(said).encode()) < FEWEST_LETTERS or (len(said) < 2 and text.isascii())
    if too_short or 2 * sum(word in english for word in said) >= len(said):
        return False
    ranking = load_identifier().rank(text)
    language, share = ranking[0]
    sure = language != _NO_LANGUAGE and share >= OTHER_AT_LEAST
    return bool(sure and dict(ranking)["en"] <= ENGLISH_AT_MOST)
