"""Gives each question to the part of the local reader that answers its kind."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from handrail.dialogue.questions import Answer, Question, QuestionKind, ReaderError, Utterance
from handrail.reading.local.candidates import Candidates
from handrail.reading.local.classifier import Probabilities
from handrail.reading.local.encoder import Encoder, load_encoder
from handrail.reading.local.intents import Intents
from handrail.reading.local.model_files import find_model
from handrail.reading.local.options import Options
from handrail.reading.local.records import Records
from handrail.reading.local.replies import Replies
from handrail.reading.local.signals import Moves, Triggers
from handrail.service.slots import Option

Answerer = Callable[[Question], Probabilities]
# Its own threads, so that a queue of readings never holds up the database's or a tool's.
_THREADS = ThreadPoolExecutor(2, "local-reader")


class LocalReader:
    cannot_answer = frozenset({"step"})
    """Judging a written procedure takes a reader that follows instructions."""

    def __init__(self, model_folder: Path | str | None = None) -> None:
        self._folder = Path(model_folder) if model_folder else None
        self._encoder: Encoder | None = None
        self._loading = threading.Lock()

    def prepare(self, questions: Sequence[Question]) -> None:
        self._load()
        for question in questions:
            if question.kind not in self.cannot_answer:
                self._answerer(question)

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        return await asyncio.get_running_loop().run_in_executor(
            _THREADS, lambda: [self._answer(question) for question in questions]
        )

    def _answer(self, question: Question) -> Answer:
        return Answer(dict(self._answerer(question)(question)), reader="local")

    def _load(self) -> Encoder:
        with self._loading:
            self._encoder = self._encoder or load_encoder(*find_model(self._folder))
            return self._encoder

    def _answerer(self, question: Question) -> Answerer:
        encoder = self._load()
        options = question.options if question.kind in ("intent", "option") else ()
        # No lock: live chats read on while a new version is being learned.
        return _learn(encoder, question.kind, options)


@lru_cache(maxsize=256)
def _learn(encoder: Encoder, kind: QuestionKind, options: tuple[Option, ...]) -> Answerer:
    match kind:
        case "intent":
            return Intents(encoder, options)
        case "option":
            return Options(encoder, options)
        case "escalation" | "instruction":
            return Triggers(encoder, kind)
        case "move":
            return Moves(encoder)
        case "confirm" | "yes_no" | "fixed" | "more":
            return Replies(encoder, kind)
        case "candidate":
            return Candidates(encoder)
        case "record":
            return Records(encoder)
    raise ReaderError(f"The local reader cannot answer a {kind} question. Use a hosted reader.")
