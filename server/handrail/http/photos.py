"""Takes photos from customers and staff, and serves each to those who may see it."""

from collections.abc import Awaitable, Callable
from functools import wraps

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from handrail.desk.handoffs import check_access
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.http.access.identity import from_our_page, signed_in
from handrail.http.callers import caller_in_headers
from handrail.http.lookups import desk_of
from handrail.http.templates import PRIVATE


def _answering(take: Callable[[Request], Awaitable[None]]) -> Callable[..., Awaitable[Response]]:
    @wraps(take)
    async def endpoint(request: Request) -> Response:
        try:
            await take(request)
        except Refused as refusal:
            return JSONResponse({"refused": str(refusal)}, 400)
        return JSONResponse({})

    return endpoint


@_answering
async def take_from_customer(request: Request) -> None:
    desk, caller = desk_of(request), await caller_in_headers(request)
    await desk.visitors.admit(caller)
    upload, client_id = await _upload(request, caller.store)
    await desk.photos.from_customer(caller.store, caller.conversation, upload, client_id)


@_answering
async def take_from_staff(request: Request) -> None:
    desk, login = desk_of(request), await signed_in(request)
    if not (login and from_our_page(request, request.headers.get("x-csrf"), login.csrf)):
        raise Refused("This page is out of date. Reload it, and send the photo again.")
    conversation = request.path_params["conversation"]
    store = desk.stores.get(await check_access(desk.journal, conversation, login.staff))
    if store is None:
        raise Refused("This server does not host that store, so it takes no photos for it.")
    upload, client_id = await _upload(request, store)
    await desk.photos.from_staff(store, conversation, login.staff, upload, client_id)


async def _upload(request: Request, store: Store) -> tuple[bytes, str]:
    """The body is the file itself. Its name and declared type play no part."""
    megabytes = store.settings.widget.photo_megabytes
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > megabytes * 10**6:
                raise Refused(f"That photo is too large. The limit is {megabytes} MB.")
    except ClientDisconnect:
        raise Refused("The photo did not arrive whole.") from None
    return bytes(body), request.headers.get("x-client-id", "")


async def show_to_customer(request: Request) -> Response:
    caller = await caller_in_headers(request)
    photo = await desk_of(request).photos.get(request.path_params["photo"])
    if not (photo and photo.conversation == caller.conversation):
        raise HTTPException(404)
    return Response(photo.jpeg, media_type="image/jpeg", headers=PRIVATE)


async def show_to_staff(request: Request) -> Response:
    login = await signed_in(request)
    photo = await desk_of(request).photos.get(request.path_params["photo"]) if login else None
    if not (login and photo and login.staff.may_see(photo.store)):
        raise HTTPException(404)
    return Response(photo.jpeg, media_type="image/jpeg", headers=PRIVATE)


routes = [
    Route("/chat/{store}/photos", take_from_customer, methods=["POST"]),
    Route("/chat/{store}/photos/{photo}", show_to_customer),
    Route("/inbox/conversations/{conversation}/photos", take_from_staff, methods=["POST"]),
    Route("/inbox/photos/{photo}", show_to_staff),
]
