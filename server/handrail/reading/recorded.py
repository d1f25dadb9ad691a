"""Keeps another reader's answers on disk, so that tests can replay them with no key or model."""

import asyncio
import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from handrail.dialogue.questions import (
    Answer,
    Question,
    Reader,
    ReaderError,
    Utterance,
    kinds_refused,
)
from handrail.dialogue.readings import judge_all
from handrail.service.gates import Gates
from handrail.service.hooks import Provider, Setup, hookimpl

Kept = TypeVar("Kept", bound=BaseModel)


class Settings(BaseModel):
    reader: str = "local"
    mode: Literal["record", "replay"] = "record"
    folder: Path = Path("recordings")


class _Recording(BaseModel):
    question: str
    said: tuple[str, ...]
    reader: str
    probabilities: dict[str, float]


class _Traits(BaseModel):
    """What a replay has to know about the reader that it stands in for."""

    cannot_answer: list[str] = []


class RecordedReader:
    def __init__(self, folder: Path, inner: Reader | None) -> None:
        """Without an inner reader, it only replays."""
        self._folder, self._inner = folder, inner
        self._traits = folder / "reader.json"
        if inner:
            self.cannot_answer = kinds_refused(inner)
        else:
            traits = _load(self._traits, _Traits) or _Traits()
            self.cannot_answer = frozenset(traits.cannot_answer)

    def prepare(self, questions: Sequence[Question]) -> None:
        if self._inner:
            self._inner.prepare(questions)
            _save(self._traits, _Traits(cannot_answer=sorted(self.cannot_answer)))

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        files = [self._folder / _file_name(transcript, question) for question in questions]
        kept = await asyncio.to_thread(lambda: [_load(file, _Recording) for file in files])
        answers = {
            n: Answer(each.probabilities, f"recorded {each.reader}")
            for n, each in enumerate(kept)
            if each
        }
        if new := {n: question for n, question in enumerate(questions) if n not in answers}:
            fresh = await self._ask(transcript, list(new.values()))
            for (n, question), answer in zip(new.items(), fresh, strict=True):
                answers[n] = answer
                # A stand-in for a service that was down would otherwise be replayed for good.
                if not answer.note:
                    await asyncio.to_thread(_save, files[n], _recording(question, answer))
        return [answers[n] for n in sorted(answers)]

    async def _ask(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        if self._inner is None:
            raise ReaderError(
                f"{self._folder} holds no answer to the {questions[0].kind} question about this "
                'message. Run the chat once with mode = "record".'
            )
        answers = await self._inner.read(transcript, questions)
        judge_all(questions, answers, Gates())
        return answers


def _file_name(transcript: Sequence[Utterance], question: Question) -> str:
    # The agent's lines follow from the rest, except for their wording and the day's date.
    people = [asdict(each) for each in transcript if each.speaker != "agent"]
    digest = hashlib.sha256(json.dumps([people, asdict(question)], sort_keys=True).encode())
    return f"{question.kind}-{digest.hexdigest()[:32]}.json"


def _recording(question: Question, answer: Answer) -> _Recording:
    return _Recording(
        question=question.prompt,
        said=question.said,
        reader=answer.reader,
        probabilities=dict(answer.probabilities),
    )


def _load(file: Path, model: type[Kept]) -> Kept | None:
    try:
        return model.model_validate_json(file.read_text("utf-8-sig"))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ReaderError(f"{file} cannot be read: {error.strerror}.") from None
    except (ValidationError, UnicodeDecodeError):
        raise ReaderError(f"{file} is damaged. Delete it and record again.") from None


def _save(file: Path, content: BaseModel) -> None:
    draft = file.with_suffix(f".{secrets.token_hex(8)}.tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(content.model_dump_json(indent=2) + "\n", "utf-8")
        draft.replace(file)
    except OSError as error:
        raise ReaderError(f"{file} cannot be written: {error.strerror}.") from None


def _build(setup: Setup[Settings]) -> RecordedReader:
    settings = setup.settings
    inner = setup.build_reader(settings.reader) if settings.mode == "record" else None
    return RecordedReader(setup.folder / settings.folder.expanduser() / settings.reader, inner)


@hookimpl
def handrail_reader() -> Provider[object]:
    return Provider(_build, settings=Settings)
