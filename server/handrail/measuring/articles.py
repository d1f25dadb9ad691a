"""Whether a chat that opens with a question is quoted the passage that answers it."""

from collections.abc import Sequence
from pathlib import Path

from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import Store
from handrail.dialogue.desk_events.articles import Quoted, Searched
from handrail.dialogue.questions import NONE
from handrail.measuring.cases import Case, read_cases
from handrail.measuring.report import Figure, Report
from handrail.sheets import refusal


async def measure(store: Store, files: Sequence[Path]) -> Report:
    ids = [f"{a.name}#{each.anchor}" for a in store.library.articles for each in a.passages]
    if not ids:
        raise refusal(store.folder, "it has no help articles", "Put some in its articles folder.")
    cases = [case for file in files for case in read_cases(file, [*ids, NONE])]
    store.prepare_reader()
    results = [await _ask(store, case) for case in cases]
    pairs = [(case.label, each["label"] or NONE) for case, each in zip(cases, results, strict=True)]
    answerable = [(label, quoted) for label, quoted in pairs if label != NONE]
    return Report(
        title=f"Help articles, at a minimum score of {store.settings.knowledge.minimum_score:g}",
        figures=[
            Figure.of("right", "Answerable: the right passage", (a == b for a, b in answerable)),
            Figure.of(
                "wrong", "Answerable: another passage", (b not in (a, NONE) for a, b in answerable)
            ),
            Figure.of(
                "quoted", "Unanswerable: a passage", (b != NONE for a, b in pairs if a == NONE)
            ),
        ],
        predictions=results,
        mistakes=[(label, str(quoted)) for label, quoted in pairs if label != quoted],
    )


async def _ask(store: Store, case: Case) -> dict[str, object]:
    chat = Rehearsal(store)
    exchange = await chat.send(case.text)
    best = [found for event in chat.log if isinstance(event, Searched) for found in event.best]
    return {
        "label": next((event.passage for event in chat.log if isinstance(event, Quoted)), None),
        "best": best[0].id if best else None,
        "score": best[0].score if best else None,
        "action": exchange.action,
    }
