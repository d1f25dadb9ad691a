"""`handrail chat`: talk to a store's agent in the terminal."""

import asyncio
import json
import sys
from dataclasses import asdict

import click
from pydantic import BaseModel, JsonValue, ValidationError

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.refusals import Refused
from handrail.desk.rehearsal import Exchange, Rehearsal, rehearse
from handrail.dialogue.readings import Reading


class _Line(BaseModel):
    chat: JsonValue
    text: str


@click.command("chat")
@click.argument("store")
@click.option("--json", "as_json", is_flag=True, help="Read and print one JSON object a line.")
@click.option("--gates", is_flag=True, help="Show each reading against its gate.")
def command(store: str, as_json: bool, gates: bool) -> None:
    """Talk to STORE's agent in the terminal.

    STORE is a folder or the name of an example store. Each chat has a fresh copy of the sandbox
    shop. No chat is stored and no real back end is changed. A hosted reader is still called.
    """
    first = rehearse(store)
    with asyncio.Runner() as runner:
        (_speak_json if as_json else _talk)(runner, first, gates)


def _talk(runner: asyncio.Runner, chat: Rehearsal, gates: bool) -> None:
    _show(chat.last)
    while chat.last.action not in ("done", "handoff"):
        try:
            text = _checked(input("> "))
        except EOFError:
            click.echo()
            return
        except Refused as refusal:
            click.echo(refusal, err=True)
            continue
        exchange = runner.run(chat.send(text))
        for reading in chat.readings if gates else ():
            click.secho(_describe(reading), dim=True)
        _show(exchange)


def _show(exchange: Exchange) -> None:
    for call in exchange.calls:
        click.secho(f"({call['tool']}: {'ok' if call['ok'] else 'not done'})", dim=True)
    click.echo(exchange.said)
    if exchange.choices:
        click.secho("  ".join(f"[{choice['label']}]" for choice in exchange.choices), fg="cyan")
    if exchange.reason:
        click.secho(f"(handed off: {exchange.reason})", dim=True)


def _speak_json(runner: asyncio.Runner, first: Rehearsal, gates: bool) -> None:
    chats: dict[str, Rehearsal] = {}
    for raw in filter(bytes.strip, sys.stdin.buffer):
        line = None
        try:
            line = _Line.model_validate_json(raw)
            text = _checked(line.text)
        except (ValidationError, Refused) as error:
            problem = str(error) if line else 'Expected {"chat": ID, "text": TEXT} on one line.'
            click.echo(json.dumps({"chat": line and line.chat, "error": problem}))
            continue
        key = json.dumps(line.chat)
        if key not in chats:
            chats[key] = rehearse(first.store.folder, first.store.reader)
        exchange = runner.run(chats[key].send(text))
        for reading in chats[key].readings if gates else ():
            click.echo(_describe(reading), err=True)
        click.echo(json.dumps({"chat": line.chat} | asdict(exchange)))


def _checked(text: str) -> str:
    if not text.strip():
        raise Refused("The message is empty.")
    if len(text) > MESSAGE_LIMIT:
        raise Refused(f"A message may have at most {MESSAGE_LIMIT:,} characters.")
    return text


def _describe(reading: Reading) -> str:
    about = f"{reading.question} {reading.slot}".strip()
    return (
        f"  {about:<20} {reading.top:<16} confidence {reading.confidence:.2f}, "
        f"{reading.gate} gate {reading.level:.2f}: {reading.outcome} ({reading.reader})"
    )
