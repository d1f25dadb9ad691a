"""A bare Starlette socket that commits each message durably and answers. Prints its port."""

import socket
import sqlite3
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE turns (text)"
)


async def answer(customer):
    await customer.accept()
    async for text in customer.iter_text():
        database.execute("INSERT INTO turns VALUES (?)", [text])
        await customer.send_text("<p>Stored.</p>")


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listener.getsockname()[1], flush=True)
app = Starlette(routes=[WebSocketRoute("/", answer)])
uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
