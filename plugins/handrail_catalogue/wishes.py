"""Takes a message apart: what is wanted, in which size or colour, and for how much."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from handrail_catalogue.budgets import Budget, split_budget
from handrail_catalogue.variants import is_size, variant_words
from handrail_catalogue.vocabulary import COLOURS, FILLER

MOST_PHRASES, LONGEST_PHRASE = 8, 4
_PURPOSE = re.compile(r"(?<!looking )(?<!price )(?<!much )\b(?:for|with)( (a|an|my|the|our))?$")
_IT = r"\b(?:the|this|that|these|those|it|they|them|your)\b"
_QUESTION = re.compile(
    rf"(?:^|[.,?!] ?|\b(?:and|but|so|hi) )(?:is|are|does|do|will|would|can) {_IT}"
    rf"|\b(?:what|whats|how|why|when|where)\b(?! about| much (?:is|are|for))(?: \w+){{0,3}} {_IT}"
    rf"|\b(?:if|whether|can i \w+(?<!buy)(?<!get)(?<!see)(?<!order)) {_IT}"
)
_VAGUE = re.compile(r"\b(?:something|anything|gear|stuff|things?|gifts?|presents?|what)\b")
_RESTOCK = re.compile(r"\b(?:back in|restock\w*|available again)\b")
_COUNTED = re.compile(r"\b\d+ (?=pairs?|of|days?|nights?)")
_PEOPLE = re.compile(r"\b(\d+)[ -](?=people|person)")
_SPELT = {"2": "two ", "3": "three ", "4": "four "}


@dataclass(frozen=True)
class Phrase:
    """Words in a row, such as "tent pegs". The last says what the thing is."""

    words: tuple[str, ...]
    is_purpose: bool
    """As in "for my tent"."""


@dataclass(frozen=True)
class Wish:
    phrases: tuple[Phrase, ...]
    variant: tuple[str, ...]
    budget: Budget | None
    is_question: bool
    """It asks how a product is, and not whether there is one."""
    is_vague: bool
    asks_restock: bool

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(word for phrase in self.phrases for word in phrase.words))

    def respelt(self, mend: Callable[[str], str]) -> Self:
        phrases = (replace(each, words=tuple(map(mend, each.words))) for each in self.phrases)
        return replace(self, phrases=tuple(phrases))


def read_wish(message: str) -> Wish:
    budget, text = split_budget(re.sub(r"\S+@\S+|['\u2019]", "", message))
    text = _COUNTED.sub("", text.replace("raincoat", "rain coat").replace("t-shirt", "shirt"))
    text = _PEOPLE.sub(lambda count: _SPELT.get(count[1], ""), text)
    phrases: list[Phrase] = []
    variant: list[str] = []
    for clause in re.split(r"[,;:?!]|\.(?!\d)", text):
        found, run_on = variant_words(clause), False
        for at, word in enumerate(found):
            if is_size(word) or word in COLOURS:
                variant.append(word)
            elif word in FILLER or word.endswith("ly") or not word.isalpha():
                run_on = False
            elif run_on:
                phrases[-1] = replace(phrases[-1], words=(*phrases[-1].words, word))
            else:
                before = " ".join(found[max(at - 3, 0) : at])
                phrases.append(Phrase((word,), bool(_PURPOSE.search(before))))
                run_on = True
    kept = (replace(each, words=each.words[-LONGEST_PHRASE:]) for each in phrases[-MOST_PHRASES:])
    flags = (bool(pattern.search(text)) for pattern in (_QUESTION, _VAGUE, _RESTOCK))
    return Wish(tuple(kept), tuple(variant[-3:]), budget, *flags)
