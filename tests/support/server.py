"""A real server on a free loopback port, in a thread of its own."""

import asyncio
import threading

from handrail.http.app import create_app
from handrail.http.server import Server, address_of, listen

PATIENCE = 20


class LiveServer:
    """`with LiveServer(data, [store]) as server`. A restart keeps the data and the port."""

    def __init__(self, data, stores, *, demo=False, prefix="", proxies=()):
        self.data, self.stores, self.demo = data, stores, demo
        self.port, self.prefix, self.proxies = 0, prefix, proxies

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port, self.url = listener.getsockname()[1], address_of(listener)
        self.app = create_app(self.data, self.stores, demo=self.demo)
        settled = threading.Event()
        self._server = Server(self.app, settled.set, self.url + self.prefix, self.proxies)

        async def serve():
            self._loop = asyncio.get_running_loop()
            try:
                await self._server.serve([listener])
            finally:
                listener.close()
                settled.set()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        self._thread.start()
        assert settled.wait(PATIENCE) and self._server.started, "the server did not start"

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "the server did not stop"

    def restart(self):
        self.stop()
        self.start()

    @property
    def desk(self):
        return self.app.state.desk

    def run(self, coroutine):
        """Await something on the server's loop: `server.run(server.desk.handoffs.queue())`."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def socket_url(self, path):
        return f"ws://127.0.0.1:{self.port}{path}"
