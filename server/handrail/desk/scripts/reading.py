"""Reads a store's scripted conversations, from the text files in its tests folder."""

import shlex
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.scripts.expectations import KEYWORDS, Expectation, mistakes_in
from handrail.service.problems import DefinitionError, Problem, unknown
from handrail.service.services import CheckedService
from handrail.sheets import read_lines

FOLDER, SUFFIX = "tests", ".txt"
MOST_BYTES = 50_000_000
_QUOTES = str.maketrans("\u201c\u201d", '""')


@dataclass
class Move:
    """A customer's message, and what must hold of the agent's answer."""

    place: str
    text: str
    expectations: list[Expectation] = field(default_factory=list)


@dataclass
class Script:
    place: str
    title: str
    moves: list[Move] = field(default_factory=list)


def read_scripts(store_folder: Path, service: CheckedService | None) -> list[Script]:
    """Raises `DefinitionError` with every problem, or if there is no script.

    Without a service, the names that they expect go unchecked.
    """
    folder = store_folder / FOLDER
    problems: list[Problem] = []
    files = sorted(f for f in folder.rglob("*") if f.suffix.lower() == SUFFIX and f.is_file())
    scripts = [script for file in files for script in _read_file(file, service, problems)]
    if not files:
        fix = f"Add a {SUFFIX} file with a 'chat:' line, a 'customer:' line and a 'says:' line."
        problems.append(Problem(str(folder), "no scripted conversations", fix))
    if problems:
        raise DefinitionError(problems)
    return scripts


def _read_file(file: Path, service: CheckedService | None, problems: list[Problem]) -> list[Script]:
    scripts: list[Script] = []
    found: list[Problem] = []
    text = "".join(read_lines(file, MOST_BYTES))
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#"):
            found += _take_line(scripts, f"{file}, line {number}", line, service)
    # A line at fault may be the very one that would have made a script whole.
    problems += found or _gaps(file, scripts)
    return scripts


def _take_line(
    scripts: list[Script], place: str, line: str, service: CheckedService | None
) -> list[Problem]:
    keyword, colon, text = line.partition(":")
    keyword, text = " ".join(keyword.casefold().split()), text.strip()
    if not colon:
        return [Problem(place, "no keyword", "Start it with one, such as 'customer:' or 'says:'.")]
    if keyword not in (known := ("chat", "customer", *KEYWORDS)):
        return [unknown(place, "keyword", keyword, known)]
    if keyword == "chat":
        scripts.append(Script(place, text))
    elif not scripts:
        scripts.append(Script(place, "", [Move(place, text)]))
        return [Problem(place, "it is in no chat", "Put a line such as 'chat: A refund' first.")]
    elif keyword == "customer":
        scripts[-1].moves.append(Move(place, text))
    elif not scripts[-1].moves:
        return [Problem(place, "nothing has been said yet", "Put a 'customer:' line before it.")]
    if not text or len(text) > MESSAGE_LIMIT:
        fix = f"Write up to {MESSAGE_LIMIT:,} characters after the colon."
        return [Problem(place, f"'{keyword}:' is {'too long' if text else 'empty'}", fix)]
    if keyword in ("chat", "customer"):
        return []
    try:
        expectation = _expectation(place, keyword, text, KEYWORDS[keyword].names)
    except ValueError:
        fix = 'Write values as name=value, with quotes around one that has spaces: item="a b".'
        return [Problem(place, f"cannot read {text!r}", fix)]
    scripts[-1].moves[-1].expectations.append(expectation)
    return list(mistakes_in(expectation, service)) if service else []


def _expectation(place: str, keyword: str, text: str, kind: str | None) -> Expectation:
    if kind is None:
        return Expectation(place, keyword, text)
    lexer = shlex.shlex(text.translate(_QUOTES), posix=True)
    lexer.whitespace, lexer.quotes, lexer.commenters = lexer.whitespace + ",", '"', ""
    lexer.whitespace_split = True
    words = list(lexer)
    values = dict(word.split("=", 1) for word in words if "=" in word)
    if not words or "" in values or "" in values.values():
        raise ValueError(text)
    return Expectation(place, keyword, text, tuple(w for w in words if "=" not in w), values)


def _gaps(file: Path, scripts: Collection[Script]) -> Iterator[Problem]:
    if not scripts:
        yield Problem(str(file), "it holds no chat", "Write one, or remove the file.")
    for script in scripts:
        if not any(move.expectations for move in script.moves):
            fix = "Say what must follow a 'customer:' line, as with 'says:' or 'calls:'."
            yield Problem(script.place, "this chat expects nothing", fix)
