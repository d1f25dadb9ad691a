"""Reads a file of examples or cases: JSON Lines, or CSV as any spreadsheet saves it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from charset_normalizer import from_bytes

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.service.problems import DefinitionError, Problem

T = TypeVar("T")
MOST_BYTES = 50_000_000
MOST_PROBLEMS = 20
HEADER_WITHIN = 50
"""Lines."""
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


class BadRow(Exception):
    """Takes what is wrong with a row, and the fix."""


@dataclass(frozen=True)
class Row:
    place: str
    cells: Mapping[str, Any]
    """By column name in lower case. JSON's values keep their types."""

    def cell(self, column: str) -> str:
        """As text, which is empty for a null."""
        value = self.cells.get(column)
        if isinstance(value, dict | list | bool):
            raise BadRow(f"its {column} is {json.dumps(value)[:40]}", "Write it as text.")
        return "" if value is None else " ".join(unicodedata.normalize("NFKC", str(value)).split())

    @property
    def text(self) -> str:
        """What the customer wrote, if a chat would take it."""
        if not self.cell("text"):
            raise BadRow("its text is empty", "Fill it in, or remove the row.")
        text = unicodedata.normalize("NFC", str(self.cells["text"])).replace("\xa0", " ").strip()
        if len(text) > MESSAGE_LIMIT:
            raise BadRow(f"its text is over {MESSAGE_LIMIT:,} characters", "Shorten it.")
        return text


def read_rows(file: Path, columns: Sequence[str], parse: Callable[[Row], T]) -> list[T]:
    """Parse each row. Raises `DefinitionError`, with the line of each `BadRow`."""
    text = read_text(file)
    if re.match(r"\s*\[\s*\{", text):
        raise _refusal(
            file, "it is one JSON array", "Write one object a line, as jq -c '.[]' does."
        )
    is_json = file.suffix.lower() in (".jsonl", ".ndjson") or text.lstrip()[:1] == "{"
    parsed: list[T] = []
    problems: list[Problem] = []
    for line, cells in _objects(text) if is_json else _records(file, text, columns):
        place = f"{file}, line {line}"
        try:
            if isinstance(cells, BadRow):
                raise cells
            if missing := [column for column in columns if column not in cells]:
                raise BadRow(f"it has no {missing[0]!r}", f"Give it {' and '.join(columns)}.")
            parsed.append(parse(Row(place, cells)))
        except BadRow as bad:
            problems.append(Problem(place, *bad.args))
        if len(problems) == MOST_PROBLEMS:
            problems.append(Problem(str(file), "the rest was not checked", "Mend those first."))
            break
    if problems or not parsed:
        raise DefinitionError(problems or [Problem(str(file), "it has no rows", "Add some.")])
    return parsed


def read_text(file: Path) -> str:
    """With every kind of line end as a line feed."""
    try:
        with file.open("rb") as stream:
            raw = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise _refusal(file, f"it cannot be read: {error.strerror}", "Check the path.") from None
    if len(raw) > MOST_BYTES:
        raise _refusal(file, f"it is over {MOST_BYTES // 1_000_000} MB", "Split it.")
    decoded = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise _refusal(file, "it is not text", "Save it as UTF-8; a workbook, as CSV UTF-8.")
    return io.StringIO(str(decoded).removeprefix("\ufeff"), newline=None).read()


def _refusal(file: Path, what: str, fix: str) -> DefinitionError:
    return DefinitionError([Problem(str(file), what, fix)])


def _name(heading: str) -> str:
    return heading.strip().casefold()


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any] | BadRow]]:
    fix = 'Write one object a line, such as {"text": "...", ...}.'
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
            json.dumps(value, ensure_ascii=False).encode()  # Half a surrogate pair is no text.
        except (ValueError, RecursionError):
            yield number, BadRow("it is not valid JSON", fix)
            continue
        if isinstance(value, dict):
            yield number, {_name(key): cell for key, cell in value.items()}
        else:
            yield number, BadRow("it is not an object", fix)


def _records(
    file: Path, text: str, columns: Sequence[str]
) -> Iterator[tuple[int, dict[str, Any] | BadRow]]:
    lines = list(io.StringIO(text))
    above, separator, header = _find_header(file, lines, columns)
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            fix = 'Put a cell that holds a quote in quotes, and double each inside: "a ""b""".'
            yield line, BadRow("its quotes do not pair up", fix)
            continue
        if any(map(str.strip, cells[len(header) :])):
            what = f"it has {len(cells)} cells, and the header {len(header)}"
            yield line, BadRow(what, f"Put quotes around a cell that holds {separator!r}.")
        elif any(map(str.strip, cells)) and list(map(_name, cells)) != header:
            yield line, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))


def _find_header(
    file: Path, lines: Sequence[str], columns: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Its line, the separator that makes it name the columns, and its names."""
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for separator in ",;\t|":
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            header = list(map(_name, cells))
            if twice := [column for column in columns if header.count(column) > 1]:
                raise _refusal(file, f"line {number} has two {twice[0]!r} columns", "Rename one.")
            if set(columns) <= set(header):
                return number, separator, header
    fix = f"Start a CSV file with the line {','.join(columns)}, or write one JSON object a line."
    raise _refusal(file, f"no header names the columns {' and '.join(columns)}", fix)
