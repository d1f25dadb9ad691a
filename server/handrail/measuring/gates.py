"""What other gates would have made of past readings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from handrail.desk.plurals import counted
from handrail.dialogue.plain_yes import is_plain
from handrail.dialogue.readings import Outcome, outcome_at
from handrail.measuring.history import PastReading
from handrail.measuring.report import table

LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
MESSAGE_SHOWN = 300
_VERDICTS = {True: "the guess was right", False: "the guess was wrong", None: "which does not tell"}


def outcome(past: PastReading, level: float) -> Outcome:
    reading = past.reading
    if reading.question == "confirm" and reading.top == "yes" and not is_plain(past.message):
        return "unsure"  # No gate lets it through.
    return outcome_at(level, reading.probabilities)


def flips(readings: Sequence[PastReading], level: float) -> list[PastReading]:
    return [past for past in readings if outcome(past, level) != outcome(past, past.reading.level)]


def levels_table(gate: str, readings: Sequence[PastReading]) -> Iterator[str]:
    used = {past.reading.level for past in readings}
    rows = [["Level", "Act", "Skip", "Unsure", "Would flip", "Guess right", "Guess wrong"]]
    for level in sorted({*LEVELS, *used}):
        outcomes = Counter(outcome(past, level) for past in readings)
        flipped = flips(readings, level)
        verdicts = Counter(past.right for past in flipped)
        counts = [outcomes["act"], outcomes["skip"], outcomes["unsure"]]
        counts += [len(flipped), verdicts[True], verdicts[False]]
        rows.append([f"{level:g}{' (used)' * (level in used)}", *(f"{n:,}" for n in counts)])
    yield f"The {gate} gate: {counted(len(readings), 'reading')}"
    yield from (f"  {line}" for line in table(rows))


def flipped_messages(gate: str, level: float, readings: Sequence[PastReading]) -> Iterator[str]:
    flipped = flips(readings, level)
    verdicts = Counter(past.right for past in flipped)
    yield (
        f"With the {gate} gate at {level:g}, {len(flipped):,} of "
        f"{counted(len(readings), 'reading')} would flip."
    )
    if flipped:
        yield (
            f"The guess was right in {verdicts[True]:,} and wrong in {verdicts[False]:,}; "
            f"in {verdicts[None]:,} the chat does not tell."
        )
    for past in sorted(flipped, key=lambda past: -past.reading.confidence):
        reading = past.reading
        yield ""
        yield f"  {_quoted(past.message)} (conversation {past.conversation})"
        yield (
            f"    {reading.slot or reading.question}: {reading.top} at {reading.confidence:.2f}, "
            f"{outcome(past, reading.level)} -> {outcome(past, level)}"
        )
        if past.reply:
            yield f"    next: {_quoted(past.reply)}, {_VERDICTS[past.right]}"


def _quoted(text: str) -> str:
    """A customer's control characters must not reach the terminal."""
    printable = "".join(char if char.isprintable() else " " for char in text)
    return f'"{shorten(printable, MESSAGE_SHOWN, placeholder="...")}"'
