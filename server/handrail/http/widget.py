"""The widget's routes: the loader that a shop embeds, and the chat page that it opens."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.customer_view import transcript_text
from handrail.desk.stores import MAIN, address_of
from handrail.desk.visitors import CONTEXT_LIMIT
from handrail.http.callers import caller_in_headers
from handrail.http.chat_socket import chat_socket
from handrail.http.colours import palette
from handrail.http.lookups import desk_of, desk_url, store_in_path
from handrail.http.templates import PRIVATE, page, render
from handrail.service.links import in_full

CACHED_BRIEFLY = {"Cache-Control": "public, max-age=300"}


async def loader(request: Request) -> Response:
    stores = desk_of(request).stores
    only_store = next(iter(stores)) if len(stores) == 1 else ""
    asked = request.query_params.get
    address = address_of(
        asked("store", only_store), asked("agent", MAIN), asked("environment", "production")
    )
    if store := desk_of(request).versions.addressed.get(address):
        colours = palette(store.settings.widget.accent)
        mode = await desk_of(request).conversations.mode(store)
        closed = store.archived or mode == "hidden"
        script = render(
            "widget/loader.js", store=store, colours=colours, most=CONTEXT_LIMIT, closed=closed
        )
        return Response(script, media_type="text/javascript", headers=CACHED_BRIEFLY)
    # A browser would not run a 404's body, and the console is where the shop will look.
    advice = (
        "Handrail: no such store or agent. Use /widget.js?store=ID, as handrail serve prints it."
    )
    return Response(f'console.error("{advice}");', media_type="text/javascript")


async def chat_page(request: Request) -> Response:
    origins = store_in_path(request).settings.widget.origins
    return _chat(request, framed_by=" ".join(["'self'", *origins]), mailed=False)


async def return_page(request: Request) -> Response:
    """What a mailed link opens. Its token is in the fragment, which only the page can read."""
    return _chat(request, framed_by="'none'", mailed=True)


def _chat(request: Request, *, framed_by: str, mailed: bool) -> Response:
    store = store_in_path(request)
    return page(
        request,
        "widget/chat.html",
        framed_by=framed_by,
        image_hosts=store.settings.widget.link_hosts,
        store=store,
        mailed=mailed,
        message_limit=MESSAGE_LIMIT,
    )


async def theme(request: Request) -> Response:
    colours = palette(store_in_path(request).settings.widget.accent)
    sheet = render("widget/theme.css", colours=colours)
    return Response(sheet, media_type="text/css", headers=CACHED_BRIEFLY)


async def transcript(request: Request) -> Response:
    caller = await caller_in_headers(request)
    entries = await desk_of(request).conversations.entries(caller.conversation)
    text = f"Chat with {caller.store.settings.name}\n\n{transcript_text(entries, caller.store)}"
    return PlainTextResponse(in_full(text, desk_url(request)), headers=PRIVATE)


routes = [
    Route("/widget.js", loader),
    Route("/chat/{store}", chat_page),
    Route("/chat/{store}/return", return_page),
    Route("/chat/{store}/theme.css", theme),
    Route("/chat/{store}/transcript", transcript),
    WebSocketRoute("/chat/{store}/socket", chat_socket),
]
