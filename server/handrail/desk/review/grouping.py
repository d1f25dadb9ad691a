"""Puts messages that mean much the same together."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from handrail.desk.review.scrubbing import scrubbed
from handrail.reading.local.cache import Array
from handrail.storage.review import Doubt

ALIKE = 0.55
"""The least cosine between a message and the mean of its group."""


@dataclass(frozen=True)
class Phrasing:
    """Messages that read the same once scrubbed, the latest first."""

    text: str
    doubts: list[Doubt]


@dataclass(frozen=True)
class Group:
    phrasings: list[Phrasing]

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt for phrasing in self.phrasings for doubt in phrasing.doubts]

    @property
    def picks(self) -> list[tuple[str, int]]:
        """The intents that customers chose when asked, and how often, the commonest first."""
        return Counter(doubt.picked for doubt in self.doubts if doubt.picked).most_common()


def grouped(doubts: Sequence[Doubt], embed: Callable[[str], Array] | None) -> list[Group]:
    """The largest first. Without `embed`, only messages that read the same are together."""
    same: dict[str, Phrasing] = {}
    for doubt in doubts:
        if text := scrubbed(doubt.text):
            same.setdefault(text.casefold().rstrip(".!?"), Phrasing(text, [])).doubts.append(doubt)
    phrasings = sorted(same.values(), key=lambda each: -len(each.doubts))
    groups = _by_meaning(phrasings, embed) if embed else [Group([each]) for each in phrasings]
    return sorted(groups, key=lambda group: -len(group.doubts))


def _by_meaning(phrasings: Sequence[Phrasing], embed: Callable[[str], Array]) -> list[Group]:
    groups: list[Group] = []
    sums: list[Array] = []
    for phrasing in phrasings:
        vector = embed(phrasing.text)
        likeness = np.stack(sums) @ vector / np.linalg.norm(sums, axis=1) if sums else np.zeros(1)
        if likeness[nearest := int(likeness.argmax())] >= ALIKE:
            groups[nearest].phrasings.append(phrasing)
            sums[nearest] = sums[nearest] + vector
        else:
            groups.append(Group([phrasing]))
            sums.append(vector)
    return groups
