"""The demo's pages: a storefront for each store, with a window into its sandbox."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.stores import Store
from handrail.http.templates import page
from handrail.http.widget import store_in_path
from handrail.service.shop import ShopWindow, Showroom
from handrail.storage.deliveries import kept_mail

MAIL_SHOWN = 20


async def index(request: Request) -> Response:
    return RedirectResponse(f"/demo/{next(iter(request.app.state.desk.stores))}")


async def storefront(request: Request) -> Response:
    store = store_in_path(request)
    stores = request.app.state.desk.stores.values()
    insides = await _insides(request, store)
    return page(request, "demo/storefront.html", 200, store=store, stores=stores, insides=insides)


async def showroom(request: Request) -> Response:
    store = store_in_path(request)
    return page(request, "demo/showroom.html", store=store, insides=await _insides(request, store))


async def _insides(request: Request, store: Store) -> dict[str, object] | None:
    db = request.app.state.desk.db
    kept = await db.read(lambda session: kept_mail(session, store.id, MAIL_SHOWN))
    for shop in store.back_ends:
        if isinstance(shop, ShopWindow):
            return {"cards": await shop.on_display(), "mailbox": kept}
        if isinstance(shop, Showroom):
            return {
                "orders": await shop.sample_orders(),
                "ledger": await shop.ledger(),
                "mailbox": [*await shop.mailbox(), *kept],
            }
    return None


routes = [
    Route("/demo", index),
    Route("/demo/{store}", storefront),
    Route("/demo/{store}/showroom", showroom),
]
