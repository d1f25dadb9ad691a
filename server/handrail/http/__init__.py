"""Starlette routes and sockets, which turn events into HTML."""
