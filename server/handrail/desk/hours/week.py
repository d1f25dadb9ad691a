"""Reads weekly hours such as "Mon-Fri 9am-5pm, Sat 10 to 2"."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

DAY = 24 * 60
NOON = DAY // 2
EARLY = 7 * 60
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EXAMPLE = 'Write days and then times, such as "Mon-Fri 9am-5pm"'

_TO = r"\s*(?:[-\u2010-\u2015]|to|through|thru|until|till)\s*"
_DAY = r"(?:mo|tu|we|th|fr|sa|su)[a-z]*\.?"
_TIME = r"(?:(?:12\s*)?(?:noon|midday|midnight)|\d{1,2}(?:[:.h]?\d\d|h)?(?:\s*[ap](?:\.?m)?\b\.?)?)"
_SETS = {"weekday": range(5), "m-f": range(5), "weekend": range(5, 7)}
_CLOSED_FIRST = re.compile(r"[,;.]\s*closed\s+(?=[a-z])|\bexcept\s+")
_PIECE = re.compile(
    r"(?P<always>24/7)"
    r"|(?P<all_day>all day|24 ?(?:hours|hrs))"
    r"|(?P<closed>closed)"
    r"|(?P<set>daily|every ?day|weekdays?|weekends?|m-f)"
    rf"|(?P<start>{_TIME}){_TO}(?P<end>{_TIME})"
    rf"|(?P<first>{_DAY})(?:{_TO}(?P<last>{_DAY}))?"
    r"|(?P<filler>[\s,;:&/.]+|(?:and|from|on|open)\b)"
)


@dataclass(frozen=True, order=True)
class Shift:
    weekday: int
    start: int
    end: int
    """In minutes from the midnight that begins `weekday`, so more than a day if it runs over."""


Span = tuple[int, int]


def read_week(typed: object) -> tuple[Shift, ...]:
    """From one text or a list of them. Raises `ValueError` with what to change."""
    texts = typed if isinstance(typed, list | tuple) else [typed]
    shifts: set[Shift] = set()
    closed: set[int] = set()
    for line in _CLOSED_FIRST.sub("\nclosed ", "\n".join(map(str, texts)).lower()).splitlines():
        for days, spans in _pairs(line):
            shifts |= {Shift(day, *span) for day in days for span in spans if span}
            closed |= set(days) if None in spans else set()
    if not (week := sorted(shift for shift in shifts if shift.weekday not in closed)):
        raise ValueError("It never opens. Give some hours, or leave `open` out to have none")
    for one, other in pairwise(week):
        if one.weekday == other.weekday and other.start < one.end:
            raise ValueError(f"{DAYS[one.weekday].title()} has hours that overlap. Give it one set")
    return tuple(week)


def _pairs(line: str) -> list[tuple[list[int], list[Span | None]]]:
    """Each run of days with its run of times, whichever of them comes first. None is closed."""
    days: list[list[int]] = []
    times: list[list[Span | None]] = []
    for are_days, run in groupby(_pieces(line), lambda piece: isinstance(piece, int)):
        pieces = list(run)
        if are_days:
            days.append([piece for piece in pieces if isinstance(piece, int)])
        else:
            times.append([piece for piece in pieces if not isinstance(piece, int)])
    if len(days) != len(times):
        lack = "days with no times" if len(days) > len(times) else "times with no days"
        raise ValueError(f"{line.strip()!r} has {lack}. {EXAMPLE}")
    return list(zip(days, times, strict=True))


def _pieces(line: str) -> list[int | Span | None]:
    pieces: list[int | Span | None] = []
    place = 0
    while place < len(line):
        if not (found := _PIECE.match(line, place)):
            raise ValueError(f"{line[place:].strip()!r} is not a day or a span of time. {EXAMPLE}")
        place = found.end()
        if found["always"]:
            pieces += [*range(7), (0, DAY)]
        elif found["all_day"] or found["closed"]:
            pieces.append((0, DAY) if found["all_day"] else None)
        elif name := found["set"]:
            pieces += _SETS.get(name[:7], range(7))
        elif found["start"]:
            before = pieces[-1] if pieces else None
            after = before[1] if isinstance(before, tuple) else None
            pieces.append(_span(found["start"], found["end"], after))
        elif found["first"]:
            first, last = _weekday(found["first"]), _weekday(found["last"] or found["first"])
            pieces += [(first + step) % 7 for step in range((last - first) % 7 + 1)]
    return pieces


def _weekday(word: str) -> int:
    for number, name in enumerate(DAYS):
        if name.startswith(word.rstrip(".").removesuffix("s")):
            return number
    raise ValueError(f"{word!r} is not a day of the week. Use English names, such as Mon or Monday")


def _span(start: str, end: str, after: int | None) -> Span:
    """`after` is when an earlier span of the same day ended."""
    starts, ends = _readings(start), _readings(end)
    if len(starts) > 1:
        morning, evening = starts
        half_given = len(ends) == 1 and re.search("[apmn]", end)
        if morning < 60 or (morning < EARLY and after and morning < after <= evening):
            starts = [evening]
        elif not half_given:
            starts = [morning]
        # "9 to 5" is by day, but "6 to 11" and "8 to 10pm" could start at either end of it.
        early = len(ends) > 1 and starts[0] < EARLY
        if early or (half_given and morning >= EARLY and evening < (ends[0] or DAY)):
            raise ValueError(f"{start}-{end} could be morning or evening. Add am or pm to both")
    spans = [(s, s + ((e - s) % DAY or DAY)) for s in starts for e in ends]
    opens, closes = min(spans, key=lambda span: span[1] - span[0])
    if closes - opens == DAY and opens:
        raise ValueError(f'{start}-{end} ends as it starts. For a whole day, write "all day"')
    return opens, closes


def _readings(time: str) -> list[int]:
    """The minutes past midnight that it could mean: two, for a bare hour up to twelve."""
    if "midnight" in time:
        return [0]
    if "noon" in time or "midday" in time:
        return [NOON]
    found = re.match(r"(\d{1,2}?)[:.h]?(\d\d)?(?!\d)\s*([ap])?", time)
    assert found
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if minute > 59 or hour * 60 + minute > DAY or (half and not 1 <= hour <= 12):
        raise ValueError(f"{time!r} is not a time of day")
    if half:
        return [hour % 12 * 60 + minute + (NOON if half == "p" else 0)]
    if hour > 12 or time.startswith("0"):
        return [(hour * 60 + minute) % DAY]
    return [hour % 12 * 60 + minute, hour % 12 * 60 + minute + NOON]
