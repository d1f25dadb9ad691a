"""`handrail serve`: the widget and the inbox for real stores."""

import errno
import gc
import socket
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
from starlette.applications import Starlette

from handrail.cli.database import with_database
from handrail.cli.logs import start_logging
from handrail.cli.options import (
    data_option,
    host_option,
    log_format_option,
    port_option,
    public_url_option,
    trusted_proxy_option,
)
from handrail.cli.supervisor import supervise
from handrail.desk.staff import has_staff
from handrail.desk.stores import Store, load_store
from handrail.http.app import create_app
from handrail.http.server import Server, address_of, listen
from handrail.storage.engines import URL_VARIABLE, shared_url


@click.command("serve")
@click.argument("names", metavar="STORE...", nargs=-1, required=True)
@host_option
@port_option
@public_url_option
@trusted_proxy_option
@log_format_option
@data_option
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    metavar="N",
    help="How many processes serve. More than one needs PostgreSQL.",
)
def command(
    names: Sequence[str],
    host: str,
    port: int,
    public_url: str,
    proxies: Sequence[str],
    log_format: str,
    data: Path,
    workers: int,
) -> None:
    """Serve the widget and the staff inbox.

    Each STORE is a folder with a store.toml, or the name of an example store.
    """
    if workers > 1 and not shared_url():
        raise click.ClickException(
            "Several workers need PostgreSQL: on SQLite they would not hear of each other. "
            f"Set {URL_VARIABLE}, and bring this desk along with `handrail db copy`."
        )
    with take_port(host, port) as listener:
        work = partial(_serve, names, listener, public_url, proxies, log_format, data)
        if workers == 1:
            work(click.echo)
        else:
            start_logging(log_format)
            supervise(work, workers)


def _serve(
    names: Sequence[str],
    listener: socket.socket,
    public_url: str,
    proxies: Sequence[str],
    log_format: str,
    data: Path,
    show: Callable[[str], None],
) -> None:
    start_logging(log_format)
    stores = ready_stores(names, data)
    address = public_url or address_of(listener)
    banner = [f"Handrail is running at {address_of(listener)}", ""]
    banner += [f"Staff inbox: {address}/inbox"]
    if not with_database(data, has_staff):
        banner += [f"Nobody can sign in yet. Run: handrail staff add EMAIL --data {data}"]
    for store in stores:
        tag = f'<script async src="{address}/widget.js?store={store.id}"></script>'
        banner += ["", f"Put this on the pages of {store.settings.name}:", f"  {tag}"]
    if not public_url and any(store.mail_server or store.destinations for store in stores):
        banner += ["", f"Links in mail and alerts lead to {address}. Set --public-url."]
    run(create_app(data, stores), listener, banner, public_url, show, proxies)


def take_port(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is using it, or pick another with --port."
        else:
            problem = f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port."
        raise click.ClickException(problem) from None


def ready_stores(names: Iterable[str | Path], data: Path) -> list[Store]:
    try:
        data.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = f"Cannot make the folder {data}: {error.strerror}. Pick another with --data."
        raise click.ClickException(problem) from None
    stores: dict[str, Store] = {}
    for name in names:
        store = load_store(name, data)
        if twin := stores.get(store.id):
            raise click.ClickException(
                f"{twin.folder} and {store.folder} would both be the store {store.id!r}. "
                "Give each store once, in a folder with a name of its own."
            )
        stores[store.id] = store
    for store in stores.values():
        store.prepare_reader()
    return list(stores.values())


def run(
    app: Starlette,
    listener: socket.socket,
    banner: Sequence[str],
    public_url: str = "",
    show: Callable[[str], None] = click.echo,
    proxies: Sequence[str] = (),
) -> None:
    """Serve until interrupted. The banner is printed once its addresses work."""
    text = "\n".join(["", *banner, "", "Press Ctrl+C to stop."])

    def ready() -> None:
        gc.freeze()  # What the start made lasts, so no collection need go through it again.
        show(text)

    with suppress(KeyboardInterrupt):
        Server(app, ready, public_url, proxies).run([listener])
