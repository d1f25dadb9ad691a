"""Calls a plugin's function, sync or async, and says why it failed."""

import inspect
import math
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

import anyio.to_thread

from handrail.service.agents.models import ModelError
from handrail.service.shop import BackEndError

Given = TypeVar("Given")
T = TypeVar("T")


async def invoke(handler: Callable[[Given], T | Awaitable[T]], given: Given) -> T:
    if inspect.iscoroutinefunction(handler):
        return cast(T, await handler(given))
    # No shared limit on threads, so that one hung tool cannot starve the others.
    answer = await anyio.to_thread.run_sync(
        handler, given, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(math.inf)
    )
    return cast(T, await answer if inspect.isawaitable(answer) else answer)


def cause_of(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return "it ran out of time"
    return str(error) if isinstance(error, BackEndError | ModelError) else repr(error)
