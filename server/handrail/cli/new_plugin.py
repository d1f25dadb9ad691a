"""`handrail new-plugin`"""

import re
from importlib.util import find_spec
from pathlib import Path

import click

from handrail.cli.scaffolds import fill, write_new
from handrail.desk.plugins import installed


@click.command("new-plugin")
@click.argument("name")
def command(name: str) -> None:
    """Write a plugin to start from, in the new folder handrail-NAME.

    It is a package that pip installs, with a small service, a store that uses it and tests. NAME
    is what stores will call it, such as giftcards.
    """
    name = re.sub(r"[ _]+", "-", name.strip().lower()).removeprefix("handrail-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 50:
        advice = "Use up to 50 letters, digits and hyphens, starting with a letter."
        raise click.BadParameter(advice, param_hint="NAME")
    folder, package = Path(f"handrail-{name}"), f"handrail_{name.replace('-', '_')}"
    if folder.exists():
        raise click.ClickException(f"{folder} is already there. Move it, or pick another name.")
    if name in installed() or find_spec(package):
        raise click.ClickException(f"An installed package has the name {name}. Pick another.")
    files = fill("plugin", name=name, package=package)
    write_new(folder, {path.replace("PACKAGE", package): text for path, text in files.items()})
    click.echo(f"Wrote {folder}. To try it:\n")
    for step in (
        f"cd {folder}",
        'pip install --editable ".[test]"',
        "pytest",
        "handrail chat shop",
    ):
        click.echo(f"  {step}")
