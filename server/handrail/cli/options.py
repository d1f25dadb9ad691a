"""Options that several commands share."""

from pathlib import Path

import click

DATA = Path("handrail-data")
FOLDER = click.Path(file_okay=False, writable=True, resolve_path=True, path_type=Path)

data_option = click.option(
    "--data",
    type=FOLDER,
    default=DATA,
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
