"""Turns reviewed messages into changes to an agent's draft. Each function is one transaction's."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from sqlmodel import Session

from handrail.desk.refusals import Refused
from handrail.desk.review.scrubbing import scrubbed
from handrail.desk.stores import Store
from handrail.desk.trail import Actor
from handrail.desk.versions import drafts
from handrail.storage.review import Doubt, Reviewed
from handrail.storage.versions import Agent

LABEL_LIMIT = 60
ANSWER_LIMIT = 1000
_KEY = re.compile(r"([\w-]{1,64}):([0-9]{1,18})")


def intents_of(store: Store, agent: Agent) -> dict[str, str]:
    """The label of each intent that the draft can learn, by name. `store` is a built version."""
    published = drafts.value_in(store.text, ["asides"]) or {}
    intents = store.service.intents
    labels = {name: each.label for name, each in intents.items() if name not in published}
    labels |= {name: str(each.get("label") or name) for name, each in _asides(agent).items()}
    settings = drafts.value_in(agent.draft, ["intents"]) or {}
    return {k: v for k, v in labels.items() if settings.get(k, {}).get("enabled") is not False}


def mark_reviewed(session: Session, agent: Agent, keys: Iterable[str]) -> None:
    if not (keys := set(keys)):
        raise Refused("Tick at least one message.")
    for key in keys:
        parts = _KEY.fullmatch(key)
        doubt = session.get(Doubt, (parts[1], int(parts[2]))) if parts else None
        if doubt is None or (doubt.store, doubt.agent) != (agent.store, agent.name):
            raise Refused("One of those messages has been erased. Nothing was changed.")
        if session.get(Reviewed, (doubt.conversation, doubt.seq)):
            raise Refused("Someone has already reviewed one of those messages. Look again.")
        session.add(Reviewed(conversation=doubt.conversation, seq=doubt.seq))


def add_examples(store: Store, agent: Agent, intent: str, texts: Iterable[str], by: Actor) -> None:
    if intent not in intents_of(store, agent):
        raise Refused("Choose the intent that these messages are examples of.")
    key = ("asides" if intent in _asides(agent) else "intents", intent, "examples")
    was = drafts.value_in(agent.draft, key)
    known = {text.casefold() for text in was or ()}
    new = [text for text in _examples(texts) if text.casefold() not in known]
    drafts.change(agent, key, [*(was or ()), *new], by, was=was)


def start_aside(
    store: Store, agent: Agent, label: str, answer: str, texts: Iterable[str], by: Actor
) -> None:
    label, answer = " ".join(label.split()), answer.replace("\r\n", "\n").strip()
    if not 0 < len(label) <= LABEL_LIMIT:
        raise Refused(f"Give the aside a label of up to {LABEL_LIMIT} characters.")
    if not 0 < len(answer) <= ANSWER_LIMIT:
        raise Refused(f"Give the aside an answer of up to {ANSWER_LIMIT:,} characters.")
    if label.casefold() in map(str.casefold, intents_of(store, agent).values()):
        raise Refused(f"There is already an intent called “{label}”. Add the examples to that.")
    stem = "-".join(re.findall("[a-z]+", label.lower())) or "aside"
    taken = {*store.service.intents, *_asides(agent), "none", "person"}
    name = next(x for n in count(1) if (x := stem if n == 1 else f"{stem}-{n}") not in taken)
    aside = {"label": label, "answer": answer, "examples": _examples(texts)}
    drafts.change(agent, ("asides", name), aside, by, was=None)


def _asides(agent: Agent) -> Mapping[str, Mapping[str, object]]:
    return drafts.value_in(agent.draft, ["asides"]) or {}


def _examples(texts: Iterable[str]) -> list[str]:
    examples = [scrubbed(text) for text in texts]
    if not all(examples):
        raise Refused("A ticked message has no words left. Write some, or untick it.")
    return list({text.casefold(): text for text in examples}.values())
