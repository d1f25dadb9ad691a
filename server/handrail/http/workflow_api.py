"""The route by which other applications run a store's workflows."""

from typing import Any

from pydantic import StrictInt, StrictStr, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from handrail.desk.api_keys import is_key
from handrail.desk.api_runs import BadValues, run_for_application
from handrail.desk.rates import Rate
from handrail.dialogue.events import CallFinished
from handrail.http.lookups import desk_of
from handrail.http.templates import PRIVATE

BODY_LIMIT = 16_000
MINUTE = 60
VALUES = TypeAdapter(dict[str, StrictStr | StrictInt])


def routes() -> list[BaseRoute]:
    rate = Rate(MINUTE)

    async def run(request: Request) -> Response:
        desk, name = desk_of(request), request.path_params["name"]
        store = desk.stores.get(request.path_params["store"])
        scheme, _, sent = request.headers.get("authorization", "").partition(" ")
        if not (store and scheme.lower() == "bearer" and is_key(sent.strip(), store.api_key)):
            why = "Send this store's key as Authorization: Bearer KEY."
            return _answer(401, {"error": why}, {"WWW-Authenticate": "Bearer"})
        if name not in store.settings.api.workflows:
            return _answer(404, {"error": "The store lists no such workflow under [api]."})
        limit = store.settings.api.runs_per_minute
        if not await rate.all_allow(desk.db, "workflow runs", store.id, limit=limit):
            why = f"The store allows {limit} runs a minute."
            return _answer(429, {"error": why}, {"Retry-After": str(MINUTE)})
        try:
            values = {k: str(v) for k, v in VALUES.validate_json(await request.body()).items()}
            return _answer(200, _report(*await run_for_application(desk.db, store, name, values)))
        except ValidationError:
            why = "Send a JSON object whose values are strings or whole numbers."
            return _answer(400, {"error": why})
        except BadValues as bad:
            return _answer(422, {"error": str(bad), "fields": bad.fields})

    path = "/api/stores/{store}/workflows/{name}"
    return [Route(path, run, methods=["POST"], max_body_size=BODY_LIMIT)]


def _report(finished: CallFinished, delivered: Any) -> dict[str, Any]:
    run = finished.run
    return {
        "outcome": run.outcome if run else "failed",
        "value": delivered,
        "note": finished.note,
        "brief": run and run.brief,
        "receipt": finished.receipt,
        "receipts": [
            {"node": node.node, "tool": call.name, "note": call.note, **dict(call.receipt)}
            for node in (run.nodes if run else ())
            for call in node.calls
        ],
    }


def _answer(status: int, body: object, headers: dict[str, str] | None = None) -> Response:
    content = to_jsonable_python(body, inf_nan_mode="null", fallback=str)
    return JSONResponse(content, status, PRIVATE | (headers or {}))
