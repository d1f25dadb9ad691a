"""The demo's pages: a storefront for each store, with a window into its sandbox."""

from datetime import timedelta

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.destinations import is_made_up
from handrail.desk.identity.codes import kept_codes
from handrail.desk.identity.tokens import sign
from handrail.desk.stores import Store
from handrail.http.lookups import desk_of, store_in_path
from handrail.http.templates import page
from handrail.service.shop import Catalogue, Mail, ShopWindow, Showroom
from handrail.storage.deliveries import kept_mail
from handrail.storage.tables import now

MAIL_SHOWN = 20
SIGNED_IN_FOR = timedelta(hours=12)


async def index(request: Request) -> Response:
    return RedirectResponse(f"/demo/{next(iter(desk_of(request).stores))}")


async def storefront(request: Request) -> Response:
    store = store_in_path(request)
    stores = desk_of(request).stores.values()
    insides = await _insides(request, store)
    shops = [shop for shop in store.back_ends if isinstance(shop, Showroom)]
    orders = await shops[0].sample_orders() if shops and is_made_up(store.back_ends) else ()
    shelves = [shop for shop in shops if isinstance(shop, Catalogue)]
    products = await shelves[0].search_products([]) if shelves else ()
    customers = sorted({order.email for order in orders})
    customer = next((each for each in customers if each == request.query_params.get("as")), None)
    token = sign(customer, store.token_secret, now() + SIGNED_IN_FOR) if customer else ""
    return page(
        request,
        "demo/storefront.html",
        200,
        store=store,
        stores=stores,
        insides=insides,
        products=products,
        customers=customers,
        customer=customer,
        token=token,
    )


async def showroom(request: Request) -> Response:
    store = store_in_path(request)
    return page(request, "demo/showroom.html", store=store, insides=await _insides(request, store))


async def _insides(request: Request, store: Store) -> dict[str, object] | None:
    db = desk_of(request).db
    kept = await db.read(
        lambda s: [*kept_mail(s, store.id, MAIL_SHOWN), *kept_codes(s, store.id, MAIL_SHOWN)]
    )
    for shop in store.back_ends:
        if isinstance(shop, ShopWindow):
            return {"cards": await shop.on_display(), "mailbox": kept}
        if isinstance(shop, Showroom):
            return {
                "orders": await shop.sample_orders(),
                "ledger": await shop.ledger(),
                "mailbox": [*map(Mail._make, await shop.mailbox()), *kept],
            }
    return None


routes = [
    Route("/demo", index),
    Route("/demo/{store}", storefront),
    Route("/demo/{store}/showroom", showroom),
]
