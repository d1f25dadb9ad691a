"""Reads which of a slot's options the customer stated, if any."""

import re
from collections.abc import Sequence
from statistics import fmean

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import bank
from handrail.reading.local.classifier import Classifier, Group, Probabilities, within_limit
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.negation import NEGATOR, split_denial
from handrail.reading.local.text import clauses, tidy
from handrail.service.slots import Option

FEW_EXAMPLES = 8
DENIED_ABOVE, NAMED_ABOVE = 0.6, 0.9
"""How like one of an option's examples the negated words, or their first, must be to deny it."""
_UNABLE = re.compile(r"\b(?:wo|ca)n'?t (?!need|want|be needing|afford)")
_SECOND_THOUGHT = re.compile(r"\b(?:wait|sorry|actually|i meant?|scratch that|make that)\b")
_AS_IT_IS = re.compile(
    r"\b(?:picked|chose|selected|paid for|went with|currently|at the moment|right now|originally"
    r"|it'?s on|(?:is|would be) too)\b"
)
_NOT_WANTED = (
    r"\b(?:picked|chose|selected|paid for|went with|currently|(?:is|it'?s|was) (?:on|set to|going)"
    r"|anything but) (?:\w+ )?{0}\b"
    r"|\b{0}(?: \w+)? (?:is|was|seems|takes|costs|would be) (?:\w+ )?too\b"
)
_FRAMES = (
    "{} please",
    "make it {}",
    "I'd like the {} one",
    "it's {}",
    "can I have {} for my order",
)


class Options:
    def __init__(self, encoder: Encoder, options: Sequence[Option]) -> None:
        self._encoder = encoder
        self._not_wanted = {
            option.key: re.compile(_NOT_WANTED.format(re.escape(option.label.lower())))
            for option in options
        }
        stated = within_limit([Group.of(o.key, _examples(o)) for o in options if o.key != NONE])
        self._affirmed = {
            group.answer: encoder.embed_examples(
                [group.answer, *(text for text in group.texts if not NEGATOR.search(text))]
            )
            for group in stated
        }
        splits = [split_denial(text) for group in stated for text in group.texts]
        self._negated = encoder.embed_examples(["", *(split[1] for split in splits if split)])
        silent = [Group.of(NONE, option.examples) for option in options if option.key == NONE]
        replies, moves = bank("replies"), bank("move")
        chat = [replies[name] for name in ("values", "yes-and-no", "background")]
        chat += [moves[name] for name in ("greeting", "thanks", "wait", "repeat", "why", "lacking")]
        groups = [*stated, *silent, *(Group(NONE, each.texts) for each in chat)]
        self._classifier = Classifier(encoder, groups, NONE)

    def __call__(self, question: Question) -> Probabilities:
        denied: set[str] = set()
        best: Probabilities = {NONE: 1.0}
        for message in reversed(question.said):
            reading = self._read(tidy(message), denied)
            if reading[NONE] < 0.5:
                return reading
            best = min(best, reading, key=lambda each: each[NONE])
        return best

    def _read(self, text: str, denied: set[str]) -> Probabilities:
        """Adds to `denied` the options that the text rules out."""
        for key, mention in self._not_wanted.items():
            # Named as what they have or complain of, and nowhere else.
            if mention.search(text) and text.count(key) <= len(mention.findall(text)):
                denied.add(key)
        parts = clauses(text)
        kept = [rest for part in parts for rest in self._without_denial(part, denied) if rest]
        whole = self._classifier.read(text if tuple(kept) == parts else ", ".join(kept))
        whole = _without(denied, whole)
        readings = {part: _without(denied, self._classifier.read(part)) for part in kept}
        stating = {part: reading for part, reading in readings.items() if reading[NONE] < 0.2}
        if len({_top(reading) for reading in stating.values()}) > 1:
            standing = [stating[part] for part in _still_standing(kept) if part in stating]
            if len({_top(reading) for reading in standing}) == 1:
                return max(standing, key=_sureness)
            if _sureness(whole) > 0.98:
                return whole
            return {key: fmean(each[key] for each in stating.values()) for key in whole}
        return max(
            [*stating.values(), *([whole] if whole[NONE] < 0.2 else [])],
            key=_sureness,
            default=whole,
        )

    def _without_denial(self, clause: str, denied: set[str]) -> list[str]:
        """Tells a denial ("not damaged") from a statement in the negative ("doesn't fit")."""
        if _UNABLE.search(clause) or not (split := split_denial(clause)):
            return [clause]
        before, covered, after = split
        if not covered:
            return [before, *self._without_denial(after, denied)]
        found = covered.split()
        # The negation may reach only a word or two, as in "not overnight express please".
        for size in sorted({min(n, len(found)) for n in (1, 2, len(found))}):
            bar = DENIED_ABOVE if size == len(found) else NAMED_ABOVE
            if key := self._denied_by(" ".join(found[:size]), bar):
                denied.add(key)
                rest = re.sub(r"^n?or\b", "not", " ".join([*found[size:], after]).strip())
                return [before, *self._without_denial(rest, denied)]
        return [clause]

    def _denied_by(self, negated: str, bar: float) -> str | None:
        vector = self._encoder.embed(negated)
        fits = {key: float((rows @ vector).max()) for key, rows in self._affirmed.items()}
        key = _top(fits)
        if fits[key] <= max(bar, (self._negated @ vector).max()):
            return None
        return key if _top(self._classifier.read(negated)) == key else None


def _still_standing(parts: list[str]) -> list[str]:
    """The clauses since the last change of mind, less those about how things are now."""
    last = max((at for at, part in enumerate(parts) if _SECOND_THOUGHT.search(part)), default=0)
    return [part for part in parts[last:] if not _AS_IT_IS.search(part)]


def _sureness(reading: Probabilities) -> float:
    return max(reading.values())


def _examples(option: Option) -> list[str]:
    frames = _FRAMES if len(option.examples) < FEW_EXAMPLES else ()
    return [option.label, *option.examples, *(frame.format(option.label) for frame in frames)]


def _top(reading: Probabilities) -> str:
    return max(reading, key=reading.__getitem__)


def _without(denied: set[str], reading: Probabilities) -> Probabilities:
    moved = sum(reading[key] for key in denied)
    return reading | dict.fromkeys(denied, 0.0) | {NONE: reading[NONE] + moved}
