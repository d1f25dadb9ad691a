"""Options that several commands share."""

import re
from collections.abc import Sequence
from ipaddress import ip_network
from pathlib import Path

import click

from handrail.desk.folders import DATA, DATA_VARIABLE

FOLDER = click.Path(file_okay=False, writable=True, resolve_path=True, path_type=Path)


def _public_url(context: click.Context, option: click.Parameter, url: str | None) -> str:
    if not (url := (url or "").strip().rstrip("/")):
        return ""
    origin, path = r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?", r"(?a:/[\w~-][\w.~-]*)*"
    if not (match := re.fullmatch(f"({origin})({path})", url, re.IGNORECASE)):
        examples = "https://help.example.com or https://example.com/help"
        raise click.BadParameter(f"Give a scheme, a host and any plain path: {examples}")
    return match[1].lower() + match[2]


def _networks(context: click.Context, option: click.Parameter, typed: Sequence[str]) -> list[str]:
    try:
        each = " ".join(typed).replace(",", " ").split()
        return [str(ip_network(one, strict=False)) for one in each]
    except ValueError as error:
        raise click.BadParameter(f"{error}. Give one such as 10.0.0.5 or 10.0.0.0/8.") from None


public_url_option = click.option(
    "--public-url",
    callback=_public_url,
    metavar="URL",
    help="Where customers and staff reach this server, with any path prefix. "
    "Links in mail and alerts start with it.",
)
trusted_proxy_option = click.option(
    "--trusted-proxy",
    "proxies",
    multiple=True,
    callback=_networks,
    metavar="ADDRESS",
    help="An address or network whose X-Forwarded-For is believed, in place of loopback. "
    "Repeat it for several.",
)
log_format_option = click.option(
    "--log-format",
    type=click.Choice(["json", "text"]),
    default="json",
    show_default=True,
    help="Text has exceptions' messages too, which can quote customers and secrets.",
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
