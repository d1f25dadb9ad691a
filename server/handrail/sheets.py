"""Reads text, and CSV as any spreadsheet saves it, a line at a time."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from handrail.service.problems import DefinitionError, Problem

MOST_PROBLEMS = 20
HEADER_WITHIN = 50
"""Lines."""
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SAVE_AS_TEXT = "Save it as UTF-8; a workbook, as CSV UTF-8."
_SAMPLE = 2**20


class BadRow(Exception):
    """Takes what is wrong with a row, and the fix."""


class BadRows:
    """Gathers a file's problems, and gives up once there are more than anyone would read."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.problems: list[Problem] = []

    def add(self, line: int, bad: BadRow) -> None:
        self.problems.append(Problem(f"{self.file}, line {line}", *bad.args))
        if len(self.problems) == MOST_PROBLEMS:
            rest = Problem(str(self.file), "the rest was not checked", "Mend those first.")
            raise DefinitionError([*self.problems, rest])

    def raise_any(self) -> None:
        if self.problems:
            raise DefinitionError(self.problems)


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    rows: Iterator[tuple[int, list[str] | BadRow]]
    """Each by its first line, with a cell for every column. Empty rows are left out."""


def refusal(file: Path, what: str, fix: str) -> DefinitionError:
    return DefinitionError([Problem(str(file), what, fix)])


def column_name(heading: str) -> str:
    return heading.strip().lstrip("\ufeff").casefold()


def read_lines(file: Path, most_bytes: int) -> Iterator[str]:
    """With every kind of line end as a line feed."""
    try:
        if file.stat().st_size > most_bytes:
            raise refusal(file, f"it is over {most_bytes // 1_000_000} MB", "Split it.")
        if not file.is_file():
            raise refusal(file, "it is not a file", "Give the path of a saved file.")
        with file.open("rb") as stream:
            sample = _telling_sample(stream)
        if sample.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            what = "it is not text, but a workbook or a ZIP file"
            raise refusal(file, what, "Save a workbook as CSV UTF-8, and unpack a ZIP file.")
        fits = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
        # By our order, since the library's own ranking can take rare Chinese for Windows-1252.
        decoded = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
        if decoded is None or "\0" in str(decoded):
            raise refusal(file, "it is not text", _SAVE_AS_TEXT)
        with file.open(encoding=decoded.encoding) as lines:
            yield next(lines, "").removeprefix("\ufeff")
            yield from lines
    except OSError as error:
        raise refusal(file, f"it cannot be read: {error.strerror}", "Check the path.") from None
    except UnicodeError:
        raise refusal(file, "it mixes two encodings", _SAVE_AS_TEXT) from None


def read_sheet(lines: Iterable[str], is_header: Callable[[int, list[str]], bool]) -> Sheet | None:
    """`is_header` is offered the names on each of the first lines, split by each separator."""
    rest = iter(lines)
    for number, line in enumerate(islice(rest, HEADER_WITHIN), 1):
        for separator in ",;\t|":
            cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))
            if is_header(number, header := list(map(column_name, cells))):
                return Sheet(header, _rows(rest, number, separator, header))
    return None


def _rows(
    lines: Iterator[str], above: int, separator: str, header: Sequence[str]
) -> Iterator[tuple[int, list[str] | BadRow]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                what = f"a cell is over {csv.field_size_limit():,} characters"
                yield line, BadRow(what, "Shorten it, or close its quotes.")
            else:
                fix = 'Put a cell that holds a quote in quotes, and double each inside: "a ""b""".'
                yield line, BadRow("its quotes do not pair up", fix)
            continue
        if any(map(str.strip, cells[len(header) :])):
            what = f"it has {len(cells)} cells, and the header {len(header)}"
            yield line, BadRow(what, f"Put quotes around a cell that holds {separator!r}.")
        elif any(map(str.strip, cells)):
            cells = (cells + [""] * len(header))[: len(header)]
            if any(column_name(cell) != name for cell, name in zip(cells, header, strict=True)):
                yield line, cells


def _telling_sample(stream: BinaryIO) -> bytes:
    """The first stretch that is more than ASCII, so that a big file is never in memory whole."""
    first = block = stream.read(_SAMPLE)
    while block.isascii():
        if not (block := stream.read(_SAMPLE)):
            return first
    # It must not end inside a character. Steps of four keep UTF-16 and UTF-32 whole.
    longer = block + stream.read(4096)
    ends = range(len(block), len(longer), 4)
    return longer[: next((end for end in ends if longer[end - 4 : end].isascii()), None)]
