"""Sizes and colours, as customers and shops write them."""

import re
from collections.abc import Sequence

from handrail import Variant
from handrail_catalogue.vocabulary import words

LETTER_SIZES = ("xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl")
_SPELLINGS = {
    r"\b(?:extra|x)[ -]?small\b": "xs",
    r"\b(?:extra|x)[ -]?large\b": "xl",
    r"\b(?:xx[ -]?large|2xl)\b": "xxl",
    r"\bsmall\b": "s",
    r"\bmed(?:ium)?\b": "m",
    r"\blarge\b": "l",
    r"\bgray\b": "grey",
    **{
        rf"\b{name}\b": str(number)
        for number, name in enumerate(
            ["five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"], 5
        )
    },
    r"(?<=\d) ?(?:and a half|1/2|½)": ".5",
}


def variant_words(text: str) -> list[str]:
    text = text.casefold()
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    return words(text)


def parts(name: str) -> list[str]:
    """A variant's colour, size and so on, each in its usual spelling."""
    return [" ".join(variant_words(part)) for part in re.split(r" / |, ", name)]


def is_size(word: str) -> bool:
    return word in LETTER_SIZES or bool(re.fullmatch(r"[0-9]{1,2}(\.5)?", word))


def having(variants: Sequence[Variant], wanted: Sequence[str]) -> list[Variant]:
    return [each for each in variants if set(wanted) <= set(variant_words(each.name))]
