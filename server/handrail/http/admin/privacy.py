"""Where an admin exports or erases a customer's data, and sets how long it is kept."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk import retention
from handrail.desk.holdings import Holding
from handrail.desk.logins import SignedIn
from handrail.desk.order_copies import Copies
from handrail.desk.refusals import Refused
from handrail.http.access.guards import FORM_LIMIT, Endpoint, Handler, admin_only
from handrail.http.lookups import desk_of, desk_url
from handrail.http.templates import PRIVATE, page

HOME = "/admin/privacy"
DONE = {
    "erased": "Erased. Nothing of it is left in the database's files.",
    "erasing": "Erased. The database's files could not be rewritten yet, so they may hold traces. "
    "The desk will keep trying.",
    "saved": "The retention period is saved.",
}


def _explaining_refusals(handler: Handler) -> Endpoint:
    async def answer(request: Request, login: SignedIn) -> Response:
        try:
            return await handler(request, login)
        except Refused as refusal:
            email = (await request.form()).get("email", "")
            return await _page(request, login, 400, problem=str(refusal), email=email)

    return admin_only(answer)


async def overview(request: Request, login: SignedIn) -> Response:
    if conversation := request.query_params.get("conversation"):
        [found] = await desk_of(request).privacy.of_conversations([conversation])
        return await _page(request, login, found=[found], email=found.row.email or "")
    return await _page(request, login, done=DONE.get(request.query_params.get("done", ""), ""))


async def find(request: Request, login: SignedIn) -> Response:
    email = str((await request.form()).get("email", ""))
    privacy = desk_of(request).privacy
    found, copies = await privacy.of_customer(email), await privacy.orders_of(email)
    return await _page(request, login, found=found, copies=copies, email=email.strip())


async def export(request: Request, login: SignedIn) -> Response:
    ticked, copies = await _ticked(request)
    archive = await desk_of(request).privacy.export(ticked, login.staff, copies, desk_url(request))
    headers = {**PRIVATE, "Content-Disposition": 'attachment; filename="customer-data.zip"'}
    return Response(archive, headers=headers, media_type="application/zip")


async def erase(request: Request, login: SignedIn) -> Response:
    desk, (ticked, copies) = desk_of(request), await _ticked(request)
    if "confirmed" not in await request.form():
        found = await desk.privacy.of_conversations(ticked)
        name = "admin/privacy/confirm-erasure.html"
        return page(request, name, login=login, found=found, copies=copies, stores=desk.stores)
    scrubbed = await desk.privacy.erase_now(ticked, login.staff, copies)
    return RedirectResponse(f"{HOME}?done={'erased' if scrubbed else 'erasing'}", 303)


async def set_period(request: Request, login: SignedIn) -> Response:
    """A period that would erase something at once is confirmed first."""
    desk, form = desk_of(request), await request.form()
    if (store := desk.stores.get(str(form.get("store")))) is None:
        raise Refused("There is no such store.")
    typed = str(form.get("days", ""))
    period = retention.in_file(store) if "restore" in form else retention.typed_period(typed)
    if "confirmed" not in form and (due := await desk.privacy.count_past(store, period)):
        name = "admin/privacy/confirm-period.html"
        return page(request, name, login=login, store=store, period=period, due=due)
    await desk.privacy.keep_for(store, period, login.staff)
    return RedirectResponse(f"{HOME}?done=saved", 303)


async def _ticked(request: Request) -> tuple[list[str], list[Copies]]:
    form = await request.form()
    conversations, stores = [str(x) for x in form.getlist("conversation")], form.getlist("orders")
    held = await desk_of(request).privacy.orders_of(str(form.get("email", ""))) if stores else []
    copies = [each for each in held if each.store.id in stores]
    if not (conversations or copies):
        raise Refused("Choose at least one conversation, or the imported orders.")
    return conversations, copies


async def _page(
    request: Request,
    login: SignedIn,
    status: int = 200,
    *,
    found: list[Holding] | None = None,
    **values: Any,
) -> Response:
    desk = desk_of(request)
    periods = [
        (store, await desk.db.read(partial(retention.period_of, store=store)))
        for store in desk.stores.values()
    ]
    values = {"copies": []} | values
    values |= {"found": found, "stores": desk.stores, "periods": periods}
    values |= {"login": login, "in_file": retention.in_file}
    return page(request, "admin/privacy/page.html", status, **values)


def _route(method: str, path: str, handler: Handler) -> Route:
    endpoint = _explaining_refusals(handler)
    return Route(HOME + path, endpoint, methods=[method], max_body_size=FORM_LIMIT)


routes = [
    _route("GET", "", overview),
    _route("POST", "", find),
    _route("POST", "/export", export),
    _route("POST", "/erase", erase),
    _route("POST", "/retention", set_period),
]
