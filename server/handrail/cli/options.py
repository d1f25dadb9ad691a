"""Options that several commands share."""

import re
from pathlib import Path

import click

from handrail.desk.folders import DATA, DATA_VARIABLE

FOLDER = click.Path(file_okay=False, writable=True, resolve_path=True, path_type=Path)


def _origin(context: click.Context, option: click.Parameter, url: str | None) -> str:
    url = (url or "").strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?", url):
        raise click.BadParameter("Give a scheme and a host with no path: https://help.example.com")
    return url


public_url_option = click.option(
    "--public-url",
    callback=_origin,
    metavar="URL",
    help="Where customers and staff reach this server, for links in mail and alerts.",
)
data_option = click.option(
    "--data",
    type=FOLDER,
    default=DATA,
    envvar=DATA_VARIABLE,
    show_envvar=True,
    show_default=True,
    metavar="DIR",
    help="The folder that holds the database.",
)
host_option = click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. The default answers this machine only.",
)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
