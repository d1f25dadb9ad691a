"""A reader, a notifier and a model, each as small as it can be."""

import json

from handrail import Answer, DeliveryError, Reply


class WordReader:
    """Picks the option that has an example in the message, or a lone candidate."""

    cannot_answer = ("step",)

    def prepare(self, questions):
        pass

    async def read(self, transcript, questions):
        return [Answer({self._pick(each): 1.0}, "bikes", tokens=1) for each in questions]

    def _pick(self, question):
        said, keys = " ".join(question.said).lower(), [each.key for each in question.options]
        if question.kind == "candidate" and len(keys) == 2:
            return keys[0]
        found = (x.key for x in question.options if any(word in said for word in x.examples))
        return next(found, next((key for key in keys if key in ("none", "unclear")), keys[0]))


class Bell:
    types = ("conversation.handed_off",)

    def __init__(self, folder, broken):
        self._folder, self._broken = folder, broken

    async def send(self, alert):
        if self._broken:
            raise DeliveryError("The bell is broken.", retry_after=3600)
        line = [alert.id, alert.type, alert.at.isoformat(), alert.title, alert.text, alert.url]
        with (self._folder / "bell.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps([*line, dict(alert.data)]), file=file)


class Parrot:
    """Answers with the plainest value that fits the schema."""

    async def reply(self, prompt):
        shape = prompt.schema["properties"]["answer"]
        answer = _fill(shape, prompt.schema.get("$defs", {}))
        return Reply(text=json.dumps({"answer": answer}), tokens=len(prompt.turns))


def _fill(shape, named):
    if "$ref" in shape:
        return _fill(named[shape["$ref"].rpartition("/")[2]], named)
    if "anyOf" in shape:
        return _fill(shape["anyOf"][0], named)
    if "enum" in shape:
        return shape["enum"][0]
    if shape["type"] == "object":
        return {name: _fill(each, named) for name, each in shape["properties"].items()}
    return {"boolean": True, "string": "Nothing to add.", "array": []}.get(shape["type"], 0)
