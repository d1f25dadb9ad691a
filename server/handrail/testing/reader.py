"""A reader that needs no model."""

from collections.abc import Mapping, Sequence

from handrail.dialogue.questions import NONE, Answer, Question, Utterance

_Verdict = str | Mapping[str, float]


class ScriptedReader:
    """Reads each text as the script says, so that a test needs no model.

    The script maps a customer's text to its answers, by slot name or kind of question. An answer
    is an option's key, or probabilities by key; what is left of 1 goes to "none". Unscripted, a
    lone candidate is taken, and any other question gets a sure "none of these".
    Help articles need the model, so they are searched only `with_articles`.
    """

    def __init__(
        self,
        script: Mapping[str, Mapping[str, _Verdict]] | None = None,
        *,
        with_articles: bool = False,
    ) -> None:
        self.script, self.with_articles = script or {}, with_articles

    def prepare(self, questions: Sequence[Question]) -> None:
        """There is nothing to learn."""

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        return [Answer(self._probabilities(question), "scripted") for question in questions]

    def _probabilities(self, question: Question) -> dict[str, float]:
        keys = [option.key for option in question.options]
        verdict: _Verdict = keys[0] if question.kind == "candidate" and len(keys) == 2 else {}
        for text in question.said:
            verdict = self.script.get(text, {}).get(question.slot or question.kind, verdict)
        probabilities = {verdict: 1.0} if isinstance(verdict, str) else dict(verdict)
        rest = [key for key in keys if key not in probabilities]
        rest = [key for key in rest if key in (NONE, "unclear")] or rest
        left = max(0, 1 - sum(probabilities.values()))
        return probabilities | {key: left / len(rest) for key in rest}
