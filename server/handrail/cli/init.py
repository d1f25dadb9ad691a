"""`handrail init`"""

import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from handrail.cli.init_answers import ask_about_the_store
from handrail.cli.init_back_ends import back_end_tables, choose_back_ends
from handrail.cli.interview import Interview
from handrail.cli.needed_secrets import missing_secrets
from handrail.cli.options import public_url_option
from handrail.cli.scaffolds import fill, write_new
from handrail.desk.folders import store_id
from handrail.desk.stores import SETTINGS_FILE
from handrail.service.problems import DefinitionError

LOCAL = "http://127.0.0.1:8000"
STAFF_APPROVE = "Staff approve every change to begin with. Let the agent go on at /admin/mode."
NO_PROOF = (
    "Without a mail server or a token from your shop, no customer can prove who they are,\n"
    "so every refund and cancellation goes to staff. Add [email] or [identity] to store.toml."
)


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--back-end",
    multiple=True,
    metavar="NAME",
    help="Where the orders are. Give it again for another that pays the refunds.",
)
@click.option(
    "--set",
    "pairs",
    multiple=True,
    metavar="KEY=VALUE",
    help="A back end's setting. Write NAME.KEY if two have it, and a list with commas.",
)
@click.option("--name", help="What customers see. By default, the folder's name.")
@click.option("--locale", help="How amounts and dates are written. By default, en_US.")
@click.option("--currency", metavar="CODE", help="By default, that of the locale's country.")
@click.option("--time-zone", metavar="ZONE", help="Such as Europe/London. By default, UTC.")
@click.option("--site", metavar="URL", help="The shop's site, or several with commas.")
@click.option("--order-number", metavar="EXAMPLE", help="A recent one. By default, '#1001'.")
@click.option("--return-days", metavar="DAYS", help="The return window. By default, 30.")
@click.option(
    "--ceiling",
    metavar="AMOUNT",
    help="The most to pay for returns on one order without staff. By default, 250.",
)
@click.option("--return-address", metavar="ADDRESS", help="Where customers send goods back to.")
@click.option("--mail-server", metavar="HOST[:PORT]", help="For one-time codes and missed replies.")
@click.option("--mail-from", metavar="ADDRESS", help="The address to send from.")
@click.option("--mail-user", metavar="NAME", help="The mail server's login.")
@public_url_option
@click.option(
    "--ask/--no-ask",
    default=None,
    help="Whether to ask for what no flag gives. By default, only in a terminal.",
)
def command(
    folder: Path,
    back_end: Sequence[str],
    pairs: Sequence[str],
    public_url: str,
    ask: bool | None,
    **flags: str | None,
) -> None:
    """Start a store in DIR, and print the tag for the shop's pages.

    It writes a commented store.toml. It overwrites nothing, and contacts nobody.
    """
    file = folder / SETTINGS_FILE
    if file.exists():
        raise click.ClickException(f"{file} is already there. Edit it, or pick another folder.")
    interview = Interview(sys.stdin.isatty() if ask is None else ask)
    plugins = choose_back_ends(interview, back_end)
    tables, hosts = back_end_tables(interview, plugins, pairs)
    name = folder.resolve().name.replace("-", " ").replace("_", " ").title()
    answers = ask_about_the_store(interview, flags, name)
    answers["link_hosts"] = list(dict.fromkeys([*answers["link_hosts"], *hosts]))
    files = fill("store", back_ends=tables, **answers)
    names = [plugin.name for plugin in plugins]
    if "sandbox" not in names or (folder / "sandbox.toml").exists():
        del files["sandbox.toml"]
    write_new(folder, files)
    secrets, problems = missing_secrets(file)
    if problems and not secrets:
        # Left there, they would stand in the way of a second try.
        for each in files:
            (folder / each).unlink()
        raise DefinitionError(problems)
    click.echo(f"Wrote {' and '.join(str(folder / each) for each in files)}. Next:")
    for number, (what, *lines) in enumerate(_steps(folder, names, secrets, public_url), 1):
        click.echo("\n     ".join([f"\n{number}. {what}", *lines]))
    click.echo(f"\n{STAFF_APPROVE}")
    if not answers["email"] and names != ["sandbox"]:
        click.echo(f"\n{NO_PROOF}")
    if problems:
        click.echo("\nIf this remains once the secrets are set, mend it in the file.")
        raise DefinitionError(problems)


def _steps(
    folder: Path, back_ends: Sequence[str], secrets: dict[str, str], public_url: str
) -> Iterator[Sequence[str]]:
    store = shlex.quote(str(folder))
    if secrets:
        exports = (f'export {name}="<{what}>"' for name, what in secrets.items())
        yield "Put the secrets in the environment that Handrail will run in:", *exports
    if "imported" in back_ends:
        yield "Load your shop's export:", f"handrail import-orders orders.csv --store {store}"
    yield "Try each connection:", f"handrail doctor {store}"
    yield "Make your login for the staff inbox:", "handrail staff add you@example.com"
    serve = f"handrail serve {store}"
    yield "Start the desk:", f"{serve} --public-url {public_url}" if public_url else serve
    source = f"{public_url or LOCAL}/widget.js?store={store_id(folder.resolve())}"
    yield "Put this on the shop's pages:", f'<script async src="{source}"></script>'
    if not public_url:
        yield (
            "That address works on this machine only. For customers, put the desk behind HTTPS:",
            f"{serve} --public-url https://help.example.com",
        )
