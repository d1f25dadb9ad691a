"""Keeps one network from taking a process's sockets, or its time. Each process counts its own."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from handrail.desk.rates import Rate

FRAMES_A_MINUTE = 30
"""For each socket that a network is allowed. Its sockets share them."""


class Flood(Exception):
    """Not a refusal, because answering each frame is the very work to be spared."""


class Floods:
    def __init__(self) -> None:
        self._open: Counter[str] = Counter()
        self._frames = Rate(seconds=60)

    @contextmanager
    def socket(self, network: str, most_sockets: int) -> Iterator[None]:
        if self._open[network] >= most_sockets:
            raise Flood("Too many chats are open from your network.")
        self.frame(network, most_sockets)
        self._open[network] += 1
        try:
            yield
        finally:
            self._open[network] -= 1
            if not self._open[network]:
                del self._open[network]

    def frame(self, network: str, most_sockets: int) -> None:
        if not self._frames.allows(network, limit=most_sockets * FRAMES_A_MINUTE):
            raise Flood("Too much was sent from your network.")
