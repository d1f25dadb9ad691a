"""Finds a menu's names and the words of ordering in a message, through plurals and slips."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from handrail.dialogue.ordering.vocabulary import ABBREVIATIONS, AGAIN, MEANINGS, NO_COUNT, Role
from handrail.service.menu_checks import WORD, name_key, plain_word, singular
from handrail.service.menus import Menu

LONGEST_NAME = 7
SHORTEST_SLIP = 5
"""Letters. A shorter word that is one letter off is most often another word."""
_PIECE = re.compile(rf"(?<!\S)-\d+|{WORD.pattern}|[,.;!?\n&+#]")
_MARKS = {",": Role.COMMA, "&": Role.AND, "+": Role.AND} | dict.fromkeys(".;!?\n", Role.STOP)
_KNOWN_WORDS = {word for phrase in MEANINGS for word in phrase}


class Sense(NamedTuple):
    """One modifier that a name may mean."""

    kind: str
    name: str


@dataclass(frozen=True)
class Token:
    role: Role
    start: int
    end: int
    words: str
    value: str | int = ""
    """An item's name, a section, a number, an amount or a command."""
    senses: tuple[Sense, ...] = ()


_Names = dict[str, tuple[str, tuple[Sense, ...]]]
"""By key without spaces, so that "meat balls" is "meatballs": an item, or else modifiers."""


def tokenize(menu: Menu, text: str) -> list[Token]:
    pieces = list(_PIECE.finditer(text))
    words = [plain_word(piece[0]) for piece in pieces]
    tokens, at = [], 0
    while at < len(words):
        length, role, value, senses = _longest(_names(menu), words[at : at + LONGEST_NAME])
        span = pieces[at].start(), pieces[at + length - 1].end()
        tokens.append(Token(role, *span, " ".join(words[at : at + length]), value, senses))
        at += length
    sections = {name_key(item.section): item.section for item in menu.items}
    for at, token in enumerate(tokens[1:], 1):
        section = sections.get((singular(token.words),))
        if section and token.role in "_?" and tokens[at - 1].role in "toe":
            tokens[at] = replace(token, role=Role.ONE, value=section)
    kinds = {singular(word) for kind in menu.kinds for word in kind.name.casefold().split()}
    heard = [
        token
        for token in tokens
        if token.role != Role.SILENT
        and not (token.role == Role.UNKNOWN and singular(token.words) in kinds)
    ]
    return list(_in_context(heard))


def roles(tokens: Sequence[Token]) -> str:
    return "".join(token.role for token in tokens)


@lru_cache(maxsize=32)
def _names(menu: Menu) -> _Names:
    names: _Names = {}
    for kind in menu.kinds:
        for modifier in kind.modifiers:
            for key in {"".join(name_key(name)) for name in (modifier.name, *modifier.synonyms)}:
                names[key] = "", (*names.get(key, ("", ()))[1], Sense(kind.name, modifier.name))
    for short, word in ABBREVIATIONS.items():
        if full := names.get("".join(name_key(word))):
            names[short] = "", (*full[1], *names.get(short, ("", ()))[1])
    for item in menu.items:
        names |= {"".join(name_key(name)): (item.name, ()) for name in (item.name, *item.synonyms)}
    return names


def _longest(names: _Names, words: list[str]) -> tuple[int, Role, str | int, tuple[Sense, ...]]:
    for length in range(len(words), 0, -1):
        first = words[:length]
        if key := _name_in(names, first):
            item, senses = names[key]
            return length, Role.ITEM if item else Role.MODIFIER, item, senses
        if meaning := MEANINGS.get(tuple(first)):
            return length, *meaning, ()
        if length == 2 and (m := re.fullmatch(r"(?:number|item|#) (\d\d?)", " ".join(first))):
            return length, Role.ORDINAL, max(int(m[1]), 1) - 1, ()
    word = words[0]
    if found := re.fullmatch(r"(x?)(\d{1,6})(x|st|nd|rd|th)?", word):
        if found[3] not in (None, "x"):
            return 1, Role.ORDINAL, max(int(found[2]), 1) - 1, ()
        return 1, Role.TIMES if found[1] else Role.NUMBER, int(found[2]), ()
    if re.fullmatch(r"-?\d[\d.,]*", word):
        return 1, Role.NUMBER, NO_COUNT, ()
    return 1, _MARKS.get(word, Role.UNKNOWN), "", ()


def _name_in(names: _Names, words: list[str]) -> str | None:
    words = ["and" if word == "&" else word for word in words]
    key = "".join(map(singular, words))
    if key in names:
        return key
    if len(words) > 1 and any(word in _KNOWN_WORDS or word in _MARKS for word in words):
        return None
    if (joined := singular("".join(words))) in names:
        return joined
    typed = "".join(words)
    strange = [word for word in words if word not in _KNOWN_WORDS and singular(word) not in names]
    if not strange or len(typed) < SHORTEST_SLIP - 1 or not typed.isalpha():
        return None
    alike = [name for name in names if name[0] == key[0]]
    slips = 2 if len(typed) >= 9 and len(words) == 1 else 1
    for form in (key, typed):
        near = process.extractOne(form, alike, scorer=OSA.distance, score_cutoff=slips)
        # "piza" has lost a letter, but "cake" is not "coke".
        if near and (len(near[0]) >= SHORTEST_SLIP or sorted(form) == sorted(near[0])):
            return near[0]
    return None


def _in_context(tokens: list[Token]) -> Iterator[Token]:
    """Settles the words whose role depends on their neighbours."""
    codes = roles(tokens)
    for at, token in enumerate(tokens):
        before, after, role = codes[max(0, at - 8) : at], codes[at + 1 : at + 12], token.role
        words = token.words
        if words == "one" and re.search(r"(?:[toe][Mx?&]*|[ap]M+)$", before):
            role = Role.ONE
        elif words in ("more", "extra", "additional") and re.search("[na]$", before):
            role = role if words != "more" and after[:1] == Role.MODIFIER else Role.MORE
        elif words in ("take", "leave", "keep") and (particle := _particle(tokens[at + 1 :])):
            role = Role.REMOVE
            tokens[at + particle] = replace(tokens[at + particle], role=Role.ON)
        elif words == "but" and at and re.match("every|all ", tokens[at - 1].words):
            role = Role.NOT if after[:1] in "Mt" else role
        elif words in ("that", "this") and re.match("M*I", after) and before[-1:] not in ("I", "M"):
            role = Role.THE
        elif role == Role.COMMAND and words.startswith("place") and after[:1] == Role.TO:
            role = Role.WANT
        elif words == "done" and not re.search(r"[?MI]$", before):
            token, role = replace(token, value="done"), Role.COMMAND
        elif words == "free" and before[-1:] == Role.MODIFIER:
            role = Role.NOT
        elif role == Role.QUESTION and re.match("is|are|does", words):
            role = Role.FILLER if re.search("[MIp1b]$", before) else role
        elif role + after[:1] in ("NR", "N!") or before[-1:] + role in ("NR", "N!"):
            role = Role.FILLER  # "Don't cancel it" asks for nothing.
        yield replace(token, role=role)
        if words in AGAIN and after[:1] not in ("M", "I", "x", "?"):
            yield replace(token, role=Role.MORE)


def _particle(following: Sequence[Token]) -> int:
    """How far on the "off" of "take the onions off" stands, or 0."""
    for distance, token in enumerate(following[:8], 1):
        if token.words in ("off", "out", "away"):
            return distance
        if token.role not in "tpoe1nIMx&/,":
            break
    return 0
