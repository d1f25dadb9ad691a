"""Plays a script against a rehearsal, and writes down what happened."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from handrail.desk.rehearsal import Exchange, Rehearsal
from handrail.desk.scripts.reading import Move, Script


@dataclass(frozen=True)
class Played:
    transcript: list[str]
    """Up to the first answer that was not as scripted."""
    failures: list[str]


async def play(script: Script, chat: Rehearsal) -> Played:
    transcript = list(_answer(chat.last))
    for move in script.moves:
        if chat.last.action == "handoff":
            return Played(transcript, [f"{move.place}: the chat has gone to staff by this line"])
        exchange = await chat.send(move.text)
        transcript += [f"customer: {move.text}", *_answer(exchange)]
        if failures := list(_failures(move, exchange)):
            transcript += [
                f"  (unsure of {reading.slot or reading.question}: {reading.top} at "
                f"{reading.confidence:.2f}, under the {reading.gate} gate of {reading.level:g})"
                for reading in chat.readings
                if reading.outcome == "unsure"
            ]
            return Played(transcript, failures)
    return Played(transcript, [])


def _failures(move: Move, exchange: Exchange) -> Iterator[str]:
    for wanted in move.expectations:
        if not wanted.holds(exchange):
            yield f"{wanted.place}: expected {wanted.keyword}: {wanted.text}"
    named = {name for each in move.expectations if each.keyword == "calls" for name in each.names}
    for call in exchange.calls:
        if call["changes"] and call["ok"] and call["tool"] not in named:
            yield f"{move.place}: no 'calls:' line expects the change {_call(call)}"


def _answer(exchange: Exchange) -> Iterator[str]:
    """In a script's own keywords, so that a line can be pasted into one."""
    yield from (f"  {'calls' if c['ok'] else 'fails'}: {_call(c)}" for c in exchange.calls)
    yield from (f"  says: {line.strip()}" for line in exchange.said.splitlines() if line.strip())
    yield from (f"  offers: {choice['label']}" for choice in exchange.choices)
    yield from (f"  reads back: {_call(change)}" for change in exchange.changes)
    if exchange.slots:
        yield f"  asks: {', '.join(exchange.slots)}"
    if exchange.values:
        yield f"  checks: {_values(exchange.values)}"
    if exchange.intent:
        yield f"  intent: {exchange.intent}"
    yield f"  hands off: {exchange.reason}" if exchange.reason else f"  action: {exchange.action}"


def _call(call: Mapping[str, Any]) -> str:
    return f"{call['tool']} {_values(call['values'])}".strip()


def _values(values: Mapping[str, Any]) -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False) if set(text) & set(' ,"\\') else text

    return " ".join(f"{name}={quoted(str(value))}" for name, value in values.items())
