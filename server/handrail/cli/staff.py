"""`handrail staff`: the accounts that can sign in to the inbox."""

import sys
from pathlib import Path
from typing import get_args

import click

from handrail.cli.database import with_database
from handrail.cli.options import data_option
from handrail.desk import passwords, roles, staff
from handrail.storage.tables import Role


@click.group("staff")
def command() -> None:
    """Manage the accounts that can sign in to the inbox."""


@command.command()
@click.argument("email")
@click.option("--name", default="", help="What customers see. By default, the email's first word.")
@click.option(
    "--role",
    type=click.Choice(get_args(Role), case_sensitive=False),
    default="staff",
    show_default=True,
    help="A desk's first account is always an admin.",
)
@click.option(
    "--store",
    "stores",
    multiple=True,
    metavar="ID",
    help="Limit staff to this store, named as its folder is. Repeat it for several.",
)
@data_option
def add(email: str, name: str, role: Role, stores: tuple[str, ...], data: Path) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    email = staff.checked_email(email)
    if with_database(data, lambda db: staff.find_staff(db, email)):
        raise staff.already_added(email)
    if stores and role == "admin":
        raise click.UsageError("An admin sees every store. Leave out --store or --role.")
    if stores and not with_database(data, staff.has_staff):
        raise click.UsageError("The first account is an admin of every store. Leave out --store.")
    password, ids = _read_password(), [Path(store).name for store in stores] or None
    added = with_database(
        data, lambda db: staff.add_staff(db, email, name, password, role=role, stores=ids)
    )
    access = staff.in_words(added.role, added.stores)
    click.echo(f"Added {added.name} <{email}> ({access}) to the desk in {data}.")


@command.command("list")
@data_option
def list_accounts(data: Path) -> None:
    """List the accounts, with their roles and stores."""
    accounts = with_database(data, staff.list_staff)
    for each in accounts:
        access = staff.in_words(each.role, each.stores) + (", disabled" if each.disabled else "")
        click.echo(f"{each.name} <{each.email}>: {access}")
    if not accounts:
        click.echo(f"The desk in {data} has no accounts.")


@command.command("password")
@click.argument("email")
@data_option
def change_password(email: str, data: Path) -> None:
    """Change a password, and sign the account out everywhere."""
    password = _new_password_of(email, data)
    with_database(data, lambda db: staff.set_password(db, email, password))
    click.echo(f"Changed the password of {email}, who is now signed out everywhere.")


@command.command()
@click.argument("email")
@data_option
def recover(email: str, data: Path) -> None:
    """Get back in: give an account a new password, enable it and make it an admin."""
    password = _new_password_of(email, data)
    with_database(data, lambda db: roles.recover(db, email, password))
    click.echo(f"{email} is an admin, and can sign in now with the new password.")


def _new_password_of(email: str, data: Path) -> str:
    if with_database(data, lambda db: staff.find_staff(db, email)) is None:
        raise staff.not_added(email)
    return _read_password()


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    prompt = f"Password (at least {passwords.SHORTEST} characters)"
    return str(click.prompt(prompt, hide_input=True, confirmation_prompt=True))
