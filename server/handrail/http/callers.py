"""Works out which conversation a customer's socket or request may use."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from handrail.desk.conversations import conversation_id
from handrail.desk.identity.tokens import read_token
from handrail.desk.refusals import Refused
from handrail.desk.visitors import Caller
from handrail.http.lookups import desk_of, store_in_path

TOKEN_LENGTH = 32
MAILED = "link:"
"""Goes before the token of a mailed link, which stands in for the conversation's own."""


async def identify(
    connection: HTTPConnection, token: str, visitor: str, user: str
) -> Caller | None:
    """None if the token could be guessed, or is of a link that no longer works.

    `user` is the shop's token. One that will not do leaves the caller a guest.
    """
    desk = desk_of(connection)
    store = store_in_path(connection)
    signed_in = None
    if token.startswith(MAILED):
        conversation = await desk.waiting.conversation_for(store.id, token.removeprefix(MAILED))
    else:
        with suppress(Refused):
            signed_in = read_token(user, store.token_secret) if user else None
        # Whose it is goes into the id, so the same browser leads anyone else to another chat.
        scope = f"{store.id} {signed_in.email}" if signed_in else store.id
        conversation = conversation_id(scope, token) if len(token) >= TOKEN_LENGTH else None
    if conversation is None:
        return None
    browser = conversation_id(store.id, visitor) if len(visitor) >= TOKEN_LENGTH else conversation
    return Caller(store, conversation, browser, network_behind(connection), signed_in)


async def caller_in_headers(request: HTTPConnection) -> Caller:
    token = request.headers.get("authorization", "").removeprefix("Bearer ")
    visitor, user = (request.headers.get(name, "") for name in ("x-visitor", "x-user-token"))
    if caller := await identify(request, token, visitor, user):
        return caller
    raise HTTPException(404)


def network_behind(connection: HTTPConnection) -> str:
    return network_of(connection.client.host if connection.client else "")


def network_of(host: str) -> str:
    """What counts as one address. An IPv6 household has a whole /64 to choose from."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
