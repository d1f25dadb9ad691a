"""What the outbox has sent, and what has failed."""

from typing import Any

from sqlmodel import Session
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.alerts import TITLES
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.http.access.guards import FORM_LIMIT, admin_only
from handrail.http.lookups import desk_of
from handrail.http.templates import page
from handrail.storage import deliveries
from handrail.storage.deliveries import Delivery

SHOWN = 100
MAIL_SHOWN = 5
OUTCOME_SECONDS = 3
"""How long a retry or a test is waited for, so that the page can usually say how it went."""


@admin_only
async def overview(request: Request, login: SignedIn) -> Response:
    return await _page(request, login)


@admin_only
async def retry(request: Request, login: SignedIn) -> Response:
    delivery = request.path_params["delivery"]
    try:
        await desk_of(request).outbox.retry(delivery)
    except Refused as refusal:
        return await _page(request, login, 409, str(refusal))
    return await _outcome(request, delivery)


@admin_only
async def send_test(request: Request, login: SignedIn) -> Response:
    form = await request.form()
    store, destination = str(form.get("store")), str(form.get("destination"))
    try:
        delivery = await desk_of(request).outbox.send_test(store, destination, login.staff.email)
    except Refused as refusal:
        return await _page(request, login, 404, str(refusal))
    return await _outcome(request, delivery)


async def _outcome(request: Request, delivery: str) -> Response:
    await desk_of(request).outbox.idle(OUTCOME_SECONDS)
    return RedirectResponse(f"/admin/deliveries?tried={delivery}", 303)


async def _page(
    request: Request, login: SignedIn, status: int = 200, problem: str = ""
) -> Response:
    desk = desk_of(request)

    def read(session: Session) -> dict[str, Any]:
        lists = {
            status: deliveries.latest(session, list(desk.stores), status, SHOWN)
            for status in ("failed", "pending", "sent")
        }
        kept = [
            mail for id in desk.stores for mail in deliveries.kept_mail(session, id, MAIL_SHOWN)
        ]
        tried = session.get(Delivery, request.query_params.get("tried", ""))
        return {**lists, "kept": kept, "tried": tried}

    return page(
        request,
        "admin/deliveries.html",
        status,
        login=login,
        problem=problem,
        stores=desk.stores,
        titles={**TITLES, "replies": "Replies that a customer missed", "test": "Test"},
        shown=SHOWN,
        public_url=desk.outbox.public_url,
        **await desk.db.read(read),
    )


routes = [
    Route("/admin/deliveries", overview),
    Route("/admin/deliveries/test", send_test, methods=["POST"], max_body_size=FORM_LIMIT),
    Route("/admin/deliveries/{delivery}/retry", retry, methods=["POST"], max_body_size=FORM_LIMIT),
]
