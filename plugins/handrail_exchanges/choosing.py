"""Reads which variant a customer wants in place of the one that they have."""

import re
from collections.abc import Sequence

from handrail import Variant
from handrail_catalogue.variants import LETTER_SIZES, is_size, parts, variant_words
from handrail_catalogue.vocabulary import COLOURS

_NO_CHOICE = re.compile(
    r"\S+@\S+|\b(?:too|bit|little|runs?|so|very|quite|are|is|were) (?:small|large)\b"
    r"|\b\w+ (?:days?|weeks?|months?|pairs?|dollars)\b|[$#]\d+"
)
_UNWANTED = r"\b(?:my|not|of|from|ordered|bought|got|received)(?: (?:a|an|the|size|in))* {}(?!\S)"
_UP = re.compile(r"\b(?:sizes? up|up (?:\w+ ){1,2}sizes?|next size(?! down)|bigger|larger)\b")
_DOWN = re.compile(r"\b(?:sizes? down|down (?:\w+ ){1,2}sizes?|smaller)\b")
_SAME = re.compile(r"\b(?:replace\w*|same|(?:new|another|fresh) (?:one|pair))\b", re.I)
_OTHER = re.compile(r"\b(?:different|other|another (?:size|colou?r)|fit|too \w+)\b", re.I)


def wants_the_same(text: str) -> bool:
    return bool(_SAME.search(text)) and not _OTHER.search(text)


def choose(text: str, variants: Sequence[Variant], held: str) -> Variant | None:
    """What they do not mention stays as it is. None unless that leaves exactly one."""
    if exact := [each for each in variants if each.name and each.name == text]:
        return exact[0]
    said = " ".join(variant_words(_NO_CHOICE.sub(" ", text.casefold())))
    own = parts(held) if held else []
    left, changed = list(variants), False
    for index in range(min(len(parts(each.name)) for each in variants)):
        values = list(dict.fromkeys(parts(each.name)[index] for each in variants))
        current = own[index] if index < len(own) else None
        named = _named(said, [value for value in values if value and value != current])
        if not named and current and is_size(current):
            named = _stepped(said, current)
        changed |= bool(named)
        if wanted := named or ([current] if current else []):
            left = [each for each in left if parts(each.name)[index] in wanted]
    offered = {word for each in variants for word in variant_words(each.name)}
    if any((is_size(word) or word in COLOURS) and word not in offered for word in said.split()):
        return None
    return left[0] if len(left) == 1 and (changed or wants_the_same(text)) else None


def _named(said: str, values: Sequence[str]) -> list[str]:
    def is_wanted(value: str) -> bool:
        return f" {value} " in f" {said} " and not re.search(_UNWANTED.format(value), said)

    whole = list(filter(is_wanted, values))
    # "Blue" names "Navy Blue" if nothing is plain blue, and "10 wide" does not name "10".
    found = whole or [x for x in values if any(map(is_wanted, set(x.split()) - {"size"}))]
    return [x for x in found if not any(x != y and f" {x} " in f" {y} " for y in found)]


def _stepped(said: str, size: str) -> list[str]:
    way = bool(_UP.search(said)) - bool(_DOWN.search(said))
    steps = way * (2 if "two sizes" in said else 1)
    if not steps:
        return []
    if size not in LETTER_SIZES:
        return [f"{float(size) + (steps / 2 if 'half' in said else steps):g}"]
    at = LETTER_SIZES.index(size) + steps
    return [LETTER_SIZES[at] if 0 <= at < len(LETTER_SIZES) else "no such size"]
