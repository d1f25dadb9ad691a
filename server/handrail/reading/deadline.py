"""How long a reader has before its turn, or the reader that wraps it, gives up on it."""

import anyio


def seconds_left() -> float:
    return anyio.current_effective_deadline() - anyio.current_time()
