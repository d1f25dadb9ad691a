"""The server's log.

An exception's message can quote a customer or a key, and so can whatever a library or a plugin
logs. So a JSON line says what happened and where in the code, and leaves those out.
"""

import json
import logging
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice

from handrail.desk.versions.hosting import Unbuildable
from handrail.service.problems import DefinitionError
from handrail.storage.database import StorageError

WITHHELD = "[withheld]"
QUOTABLE = (StorageError, Unbuildable, DefinitionError)
"""Their messages are about the database or a store's settings."""
MOST_CAUSES = 10


def start_logging(style: str) -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s")
    handler.setFormatter(JsonLines() if style == "json" else plain)
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    # It warns whenever a batch of rows is refused, as each message that is sent again is.
    logging.getLogger("psycopg").setLevel(logging.ERROR)


class JsonLines(logging.Formatter):
    """A call that logs text from outside names that argument too, as `extra={"private": text}`."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat("T", "milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _message(record),
            "at": f"{record.pathname}:{record.lineno}",
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["errors"] = [_described(each) for each in islice(_causes(error), MOST_CAUSES)]
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    if not isinstance(record.msg, str):
        return WITHHELD
    if not record.name.startswith("handrail."):
        # With no arguments apart, the values may be in the message already. Uvicorn's are not.
        fixed = record.args or record.name.startswith("uvicorn.")
        return record.msg.partition("\n")[0] if fixed else WITHHELD
    if not (record.args and isinstance(record.args, tuple)):
        return record.msg
    private = getattr(record, "private", None)
    return record.msg % tuple(WITHHELD if x is private else _shown(x) for x in record.args)


def _shown(value: object) -> object:
    if isinstance(value, BaseException) and not isinstance(value, QUOTABLE):
        return type(value).__name__
    return value


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from _causes(member)
    elif cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        yield from _causes(cause)


def _described(error: BaseException) -> dict[str, object]:
    frames = traceback.walk_tb(error.__traceback__)
    return {
        "type": type(error).__name__,
        "message": str(error) if isinstance(error, QUOTABLE) else WITHHELD,
        "stack": [f"{at.f_code.co_filename}:{line} {at.f_code.co_name}" for at, line in frames],
    }
