"""Keeps one SDK client for each event loop, since its connections belong to the loop."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from handrail.reading.hosted.api import Api

_Owner = tuple[asyncio.AbstractEventLoop, Api]
_open: dict[_Owner, tuple[Any, AsyncIterator[None]]] = {}


async def client_for(api: Api) -> Any:
    owner = (asyncio.get_running_loop(), api)
    if owner not in _open:
        client, keeper = _open[owner] = (api.client(), _close_with_the_loop(owner))
        await anext(keeper)
        return client
    return _open[owner][0]


async def _close_with_the_loop(owner: _Owner) -> AsyncIterator[None]:
    # A loop that is shutting down closes its unfinished generators, and so this client.
    try:
        async with _open[owner][0]:
            yield
    finally:
        del _open[owner]
