"""Checks on where a request comes from."""

from starlette.requests import HTTPConnection


def same_origin(connection: HTTPConnection) -> bool:
    """Whether one of our own pages made this socket or POST. Browsers name the origin of both.

    Either scheme passes, because a proxy in front may have ended TLS.
    """
    host = connection.headers.get("host", "").lower()
    return connection.headers.get("origin", "").lower() in (f"http://{host}", f"https://{host}")
