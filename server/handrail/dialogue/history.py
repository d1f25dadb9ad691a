"""What a reader is shown of a chat: the latest messages, and what the earlier ones came to."""

from collections.abc import Iterator

from handrail.dialogue.questions import Utterance
from handrail.dialogue.view import View
from handrail.service.services import CheckedService


def for_readers(service: CheckedService, view: View) -> list[Utterance]:
    latest = view.transcript[-service.conduct.history :]
    is_cut = len(latest) < len(view.transcript)
    before = [
        Utterance("page", "\n".join(f"{key}: {value}" for key, value in view.context)),
        Utterance("collected", "\n".join(_collected(service, view)) if is_cut else ""),
    ]
    return [*(each for each in before if each.text), *latest]


def _collected(service: CheckedService, view: View) -> Iterator[str]:
    if view.request:
        yield f"request in hand: {view.request.intent}"
    elif view.last_intent:
        yield f"last request: {view.last_intent}"
    for waiting in view.queue:
        yield f"request waiting: {waiting.intent}"
    for name, value in view.values.items():
        if name in service.slots:
            yield f"{service.slots[name].label}: {value.label}"
    if view.request and view.request.results:
        yield f"tools run: {', '.join(each.tool for each in view.request.results.values())}"
