"""Reads a file of examples or cases: JSON Lines, or CSV as any spreadsheet saves it."""

import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.sheets import BadRow, BadRows, column_name, read_lines, read_sheet, refusal

T = TypeVar("T")
MOST_BYTES = 50_000_000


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
        raise refusal(file, "it is one JSON array", "Write one object a line, as jq -c '.[]' does.")
    is_json = file.suffix.lower() in (".jsonl", ".ndjson") or text.lstrip()[:1] == "{"
    parsed: list[T] = []
    problems = BadRows(file)
    for line, cells in _objects(text) if is_json else _records(file, text, columns):
        place = f"{file}, line {line}"
        try:
            if isinstance(cells, BadRow):
                raise cells
            if missing := [column for column in columns if column not in cells]:
                raise BadRow(f"it has no {missing[0]!r}", f"Give it {' and '.join(columns)}.")
            parsed.append(parse(Row(place, cells)))
        except BadRow as bad:
            problems.add(line, bad)
    problems.raise_any()
    if not parsed:
        raise refusal(file, "it has no rows", "Add some.")
    return parsed


def read_text(file: Path) -> str:
    """With every kind of line end as a line feed."""
    return "".join(read_lines(file, MOST_BYTES))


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
            yield number, {column_name(key): cell for key, cell in value.items()}
        else:
            yield number, BadRow("it is not an object", fix)


def _records(
    file: Path, text: str, columns: Sequence[str]
) -> Iterator[tuple[int, dict[str, Any] | BadRow]]:
    def is_header(line: int, names: list[str]) -> bool:
        if twice := [column for column in columns if names.count(column) > 1]:
            raise refusal(file, f"line {line} has two {twice[0]!r} columns", "Rename one.")
        return set(columns) <= set(names)

    if not (sheet := read_sheet(io.StringIO(text), is_header)):
        fix = (
            f"Start a CSV file with the line {','.join(columns)}, or write one JSON object a line."
        )
        raise refusal(file, f"no header names the columns {' and '.join(columns)}", fix)
    for line, row in sheet.rows:
        yield line, row if isinstance(row, BadRow) else dict(zip(sheet.header, row, strict=True))
