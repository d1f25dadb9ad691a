"""Reads which of a slot's options the customer stated, if any."""

from collections.abc import Sequence

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import bank
from handrail.reading.local.classifier import Classifier, Group, Probabilities
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.negation import NEGATOR, split_denial
from handrail.reading.local.text import clauses, tidy
from handrail.service.slots import Option

FEW_EXAMPLES = 8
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
        self._stated = {o.key: Group.of(o.key, _examples(o)) for o in options if o.key != NONE}
        silent = [Group.of(NONE, option.examples) for option in options if option.key == NONE]
        replies, moves = bank("replies"), bank("move")
        chat = [replies[name] for name in ("values", "yes-and-no", "lacking", "background")]
        chat += [moves[name] for name in ("greeting", "thanks", "wait", "repeat", "why")]
        groups = [*self._stated.values(), *silent, *(Group(NONE, each.texts) for each in chat)]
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
        parts = clauses(text)
        kept = [rest for part in parts for rest in self._without_denial(part, denied) if rest]
        whole = self._classifier.read(text if kept == parts else ", ".join(kept))
        readings = [_without(denied, each) for each in [whole, *map(self._classifier.read, kept)]]
        stating = [reading for reading in readings if reading[NONE] < 0.2]
        if len({_top(reading) for reading in stating}) > 1:
            return {key: sum(each[key] for each in stating) / len(stating) for key in whole}
        return max(stating, key=lambda each: max(each.values()), default=readings[0])

    def _without_denial(self, clause: str, denied: set[str]) -> list[str]:
        """ "Not damaged" denies an option, whereas "doesn't fit" is how one is stated."""
        if not (split := split_denial(clause)):
            return [clause]
        before, covered, after = split
        key = _top(self._classifier.read(covered))
        if key == NONE:
            return [clause]
        examples = self._stated[key].texts
        vectors = self._encoder.embed_examples(examples)
        negative = [bool(NEGATOR.search(example)) for example in examples]
        as_denial = vectors[[not each for each in negative]] @ self._encoder.embed(covered)
        as_statement = vectors[negative] @ self._encoder.embed(clause)
        if as_denial.max(initial=0) <= as_statement.max(initial=0):
            return [clause]
        denied.add(key)
        return [before, *self._without_denial(after, denied)]


def _examples(option: Option) -> list[str]:
    frames = _FRAMES if len(option.examples) < FEW_EXAMPLES else ()
    return [option.label, *option.examples, *(frame.format(option.label) for frame in frames)]


def _top(reading: Probabilities) -> str:
    return max(reading, key=reading.__getitem__)


def _without(denied: set[str], reading: Probabilities) -> Probabilities:
    moved = sum(reading[key] for key in denied)
    return reading | dict.fromkeys(denied, 0.0) | {NONE: reading[NONE] + moved}
