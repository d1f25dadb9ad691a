"""The widget's routes: the loader that a shop embeds, and the chat page that it opens."""

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.stores import Store
from handrail.http.chat_socket import chat_socket
from handrail.http.colours import palette
from handrail.http.templates import page, render

CACHED_BRIEFLY = {"Cache-Control": "public, max-age=300"}


def store_in_path(connection: HTTPConnection) -> Store:
    stores: dict[str, Store] = connection.app.state.desk.stores
    if store := stores.get(connection.path_params["store"]):
        return store
    raise HTTPException(404)


async def loader(request: Request) -> Response:
    stores: dict[str, Store] = request.app.state.desk.stores
    only_store = next(iter(stores)) if len(stores) == 1 else ""
    if store := stores.get(request.query_params.get("store", only_store)):
        colours = palette(store.settings.widget.accent)
        script = render("widget/loader.js", store=store, colours=colours)
        return Response(script, media_type="text/javascript", headers=CACHED_BRIEFLY)
    # A browser would not run a 404's body, and the console is where the shop will look.
    advice = "Handrail: no such store. Use /widget.js?store=ID, as handrail serve prints it."
    return Response(f'console.error("{advice}");', media_type="text/javascript")


async def chat_page(request: Request) -> Response:
    return page(
        request,
        "widget/chat.html",
        framed_by="*",
        store=store_in_path(request),
        shop_origin=request.query_params.get("origin", ""),
        message_limit=MESSAGE_LIMIT,
    )


async def theme(request: Request) -> Response:
    colours = palette(store_in_path(request).settings.widget.accent)
    return Response(render("widget/theme.css", colours=colours), media_type="text/css")


routes = [
    Route("/widget.js", loader),
    Route("/chat/{store}", chat_page),
    Route("/chat/{store}/theme.css", theme),
    WebSocketRoute("/chat/{store}/socket", chat_socket),
]
