"""What a chat's first message is met with."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.articles import Quoted
from handrail.measuring.asking import over_cases
from handrail.measuring.report import Figure, Report
from handrail.measuring.rows import read_rows

TAKEN_UP = {"procedure": "A procedure", "article": "An article", "tagged": "A tagged handoff"}
NOT_TAKEN_UP = {
    "untagged": "A handoff without a tag",
    "greeted": "Asked what they want",
    "clarified": "Asked to pick or rephrase",
}


def measure(store: Store, files: Sequence[Path]) -> Report:
    texts = [text for file in files for text in read_rows(file, ("text",), lambda row: row.text)]
    store.prepare_reader()
    results = over_cases(texts, partial(_open_with, store))
    started = Counter(each["intent"] for each in results if each["response"] in TAKEN_UP)
    by_intent = [Figure(name, name, n, len(results)) for name, n in started.most_common() if name]
    return Report(
        title=f"Openings: {len(results):,} cases",
        figures=_figures(results),
        parts={
            "Odd-numbered cases": _figures(results[0::2]),
            "Even-numbered cases": _figures(results[1::2]),
            "Taken up, by intent": by_intent,
        },
        predictions=results,
    )


def _figures(results: Sequence[dict[str, Any]]) -> list[Figure]:
    responses = [each["response"] for each in results]
    return [
        Figure.of("taken_up", "Taken up", (each in TAKEN_UP for each in responses)),
        *(
            Figure.of(name, title, (each == name for each in responses))
            for name, title in (TAKEN_UP | NOT_TAKEN_UP).items()
        ),
    ]


async def _open_with(store: Store, text: str) -> dict[str, Any]:
    chat = Rehearsal(store)
    exchange = await chat.send(text)
    intent = next((each.intent for each in chat.log if isinstance(each, e.RequestStarted)), None)
    handoff = next((each for each in chat.log if isinstance(each, e.HandedOff)), None)
    if handoff:
        response = "tagged" if handoff.tags else "untagged"
        intent = intent or next(iter(handoff.tags), None)
    elif any(isinstance(each, Quoted) for each in chat.log):
        response = "article"
    elif intent:
        response = "procedure"
    else:
        response = "clarified" if exchange.action == "clarify" else "greeted"
    return {"response": response, "intent": intent, "said": exchange.said}
