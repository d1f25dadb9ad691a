"""Staff run a store's tools from a chat, and decide on approvals. Each answer fills one dialog."""

from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.staff_calls import Outcome
from handrail.dialogue.by_staff.filling import Form, investigations, runnable
from handrail.dialogue.by_staff.wording import title_of
from handrail.dialogue.events import CallStarted
from handrail.dialogue.view import Proposal
from handrail.http.access.guards import staff_only
from handrail.http.lookups import desk_of
from handrail.http.templates import page
from handrail.service.money import Money

FORM_LIMIT = 16_000
BOX_PREFIX = "box."


class Dialog:
    def __init__(self, request: Request, login: SignedIn) -> None:
        self.request, self.staff, self.desk = request, login.staff, desk_of(request)
        self.conversation: str = request.path_params["conversation"]
        self.calls = self.desk.staff_calls

    async def choose(self) -> Response:
        store = await self.calls.store_of(self.conversation, self.staff)
        return await self.show("choose", tools=runnable(store.service).values())

    async def fill_in(self) -> Response:
        name, typed = self.request.path_params["tool"], await self.of_the_run() or None
        form = await self.calls.form(self.conversation, self.staff, name, typed)
        return await self.show_form(form)

    async def submit(self) -> Response:
        name, sent = self.request.path_params["tool"], await self.request.form()
        typed, outcome, problem = await self.typed(), None, ""
        try:
            if "edit" not in sent:
                step = await self.calls.submit(
                    self.conversation, self.staff, name, typed, self.request.path_params["seen"]
                )
                if isinstance(step, Form):
                    return await self.show_form(step)
                if isinstance(step, Proposal):
                    return await self.show("read-back", proposal=step, typed=typed)
                if step.result and step.result.receipt.status == "ok":
                    return await self.show("outcome", outcome=step)
                outcome = step
        except Refused as refusal:
            problem = str(refusal)
        form = await self.calls.form(self.conversation, self.staff, name, typed)
        return await self.show_form(form, outcome, problem)

    async def confirm(self) -> Response:
        read_back = self.request.path_params["read_back"]
        outcome = await self.calls.confirm(self.conversation, self.staff, read_back)
        if outcome.result and outcome.result.receipt.status in ("denied", "mendable"):
            tool, typed = outcome.call.tool, await self.typed()
            form = await self.calls.form(self.conversation, self.staff, tool, typed)
            return await self.show_form(form, outcome)
        return await self.show("outcome", outcome=outcome)

    async def approve(self, approved: bool = True) -> Response:
        key = self.request.path_params["key"]
        await self.calls.decide(self.conversation, self.staff, key, approved=approved)
        return Response(status_code=204)

    async def refuse(self) -> Response:
        return await self.approve(False)

    async def investigate(self) -> Response:
        name, typed = self.request.path_params["tool"], await self.of_the_run() | await self.typed()
        if form := await self.desk.research.investigate(self.conversation, self.staff, name, typed):
            return await self.show("form", form=form, outcome=None, problem="", beside=True)
        return Response(status_code=204)

    async def choose_investigation(self) -> Response:
        store = await self.calls.store_of(self.conversation, self.staff)
        return await self.show("choose", tools=investigations(store.service), beside=True)

    async def cancel(self) -> Response:
        key = self.request.path_params["key"]
        await self.desk.research.cancel(self.conversation, self.staff, key)
        return Response(status_code=204)

    async def of_the_run(self) -> dict[str, str]:
        """A brief's action is about that brief's order, whatever has been looked at since."""
        if not (key := self.request.query_params.get("run")):
            return {}
        await self.calls.store_of(self.conversation, self.staff)
        log = await self.desk.conversations.events(self.conversation)
        runs = (x for x in log if isinstance(x, CallStarted) and x.key == key)
        return {name: x for run in runs for name, x in run.values.items() if isinstance(x, str)}

    async def typed(self) -> dict[str, str]:
        return {
            key.removeprefix(BOX_PREFIX): str(text)
            for key, text in (await self.request.form()).items()
            if key.startswith(BOX_PREFIX)
        }

    async def show_form(
        self, form: Form, outcome: Outcome | None = None, problem: str = ""
    ) -> Response:
        return await self.show("form", form=form, outcome=outcome, problem=problem)

    async def show(self, step: str, *, beside: bool = False, **values: Any) -> HTMLResponse:
        settings = (await self.calls.store_of(self.conversation, self.staff)).settings
        limit = Money(settings.staff.limit(self.staff.role), settings.currency)
        return page(
            self.request,
            f"inbox/tools/{step}.html",
            200,
            framed_by="'none'",
            home=f"/inbox/conversations/{self.conversation}",
            seen=(await self.desk.conversations.view(self.conversation)).seq,
            settings=settings,
            limit=limit.format(settings.locale),
            title_of=title_of,
            beside=beside,
            **values,
        )


def _route(method: str, path: str, step: Callable[[Dialog], Awaitable[Response]]) -> Route:
    @staff_only
    async def answer(request: Request, login: SignedIn) -> Response:
        try:
            return await step(Dialog(request, login))
        except Refused as refusal:
            return page(request, "inbox/tools/refused.html", 409, problem=str(refusal))

    path = "/inbox/conversations/{conversation}" + path
    return Route(path, answer, methods=[method], max_body_size=FORM_LIMIT)


routes: list[BaseRoute] = [
    _route("GET", "/tools", Dialog.choose),
    _route("GET", "/tools/{tool}", Dialog.fill_in),
    _route("POST", "/tools/{tool}/{seen:int}", Dialog.submit),
    _route("GET", "/investigations", Dialog.choose_investigation),
    _route("POST", "/investigations/{tool}", Dialog.investigate),
    _route("POST", "/runs/{key}/cancel", Dialog.cancel),
    _route("POST", "/read-backs/{read_back:int}", Dialog.confirm),
    _route("POST", "/approvals/{key}/approve", Dialog.approve),
    _route("POST", "/approvals/{key}/refuse", Dialog.refuse),
]
