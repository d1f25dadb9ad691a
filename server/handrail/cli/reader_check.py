"""`handrail check --reader`: puts sample questions to each reader that a store rests on."""

import asyncio
from decimal import Decimal

import click

from handrail.desk.stores import Store, innermost_readers
from handrail.dialogue.agent import fixed_questions
from handrail.dialogue.questions import Question, Reader, ReaderError, can_answer
from handrail.dialogue.stock import intent_question, stock_question
from handrail.reading.recorded import RecordedReader
from handrail.running.turns import read

INTENTS_SAMPLED = 3


def check_readers(store: Store) -> bool:
    """Each is asked directly, since a cascade or a recording would hide a key that fails."""
    passed = True
    for name, reader in innermost_readers(store).items():
        click.echo(f"\nReader {name}")
        if isinstance(reader, RecordedReader):
            click.echo("  It only replays, so there is nothing to ask.")
            continue
        try:
            passed &= _check(store, reader)
        except ReaderError as error:
            click.echo(f"  Failed: {error}")
            if error.tokens:
                click.echo(f"  {_bill(error.tokens, error.cost)}")
            passed = False
        except TimeoutError:
            click.echo("  Failed: it ran out of time.")
            passed = False
    return passed


def _check(store: Store, reader: Reader) -> bool:
    reader.prepare(fixed_questions(store.service))
    samples = [(q, right) for q, right in _samples(store) if can_answer(reader, q.kind)]
    questions = [question for question, _ in samples]
    readings = asyncio.run(read(reader, (), questions, store.service.gates))
    misread = 0
    for (question, right), reading in zip(samples, readings, strict=True):
        wrong = "" if reading.top == right else f" (expected {right})"
        misread += bool(wrong) and reading.outcome != "unsure"
        click.echo(
            f'  {question.kind:<12}"{question.said[0]}"\n'
            f"  {'':<12}{reading.top}{wrong}, confidence {reading.confidence:.2f}: "
            f"{reading.outcome}"
        )
    milliseconds = sum(reading.milliseconds for reading in readings)
    bill = _bill(sum(r.tokens for r in readings), sum((r.cost for r in readings), Decimal(0)))
    click.echo(f"  {len(readings)} answers in {milliseconds:,.0f} ms, {bill}")
    if misread:
        click.echo(f"  Failed: it was sure of a wrong answer to {misread} of them.")
    return not misread


def _samples(store: Store) -> list[tuple[Question, str]]:
    intents = list(store.service.intents.values())
    return [
        *(
            (intent_question(intents, intent.examples[-1]), intent.name)
            for intent in intents[:INTENTS_SAMPLED]
            if intent.examples
        ),
        (stock_question("confirm", "Yes, go ahead"), "yes"),
        (stock_question("confirm", "No, don't do that"), "no"),
        (stock_question("escalation", "Can I talk to a person?"), "request"),
    ]


def _bill(tokens: int, cost: Decimal) -> str:
    return f"{tokens:,} tokens, ${cost:.6f}"
