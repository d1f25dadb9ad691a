"""`handrail staff`: the accounts that can sign in to the inbox."""

import asyncio
import sys
from pathlib import Path

import click

from handrail.cli.options import data_option
from handrail.desk import staff
from handrail.storage.database import open_database


@click.group("staff")
def command() -> None:
    """Manage the accounts that can sign in to the inbox."""


@command.command()
@click.argument("email")
@click.option("--name", default="", help="What customers see. By default, the email's first word.")
@data_option
def add(email: str, name: str, data: Path) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    email = staff.checked_email(email)
    if asyncio.run(_has_account(data, email)):
        raise staff.already_added(email)
    password = _read_password()

    async def add_account() -> str:
        async with open_database(data) as db:
            return (await staff.add_staff(db, email, name, password)).name

    click.echo(f"Added {asyncio.run(add_account())} <{email}> to the desk in {data}.")


@command.command("password")
@click.argument("email")
@data_option
def change_password(email: str, data: Path) -> None:
    """Change a password, and sign the account out everywhere."""
    if not asyncio.run(_has_account(data, email)):
        raise staff.not_added(email)
    password = _read_password()

    async def change() -> None:
        async with open_database(data) as db:
            await staff.set_password(db, email, password)

    asyncio.run(change())
    click.echo(f"Changed the password of {email}, who is now signed out everywhere.")


async def _has_account(data: Path, email: str) -> bool:
    async with open_database(data) as db:
        return await staff.find_staff(db, email) is not None


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    prompt = f"Password (at least {staff.SHORTEST_PASSWORD} characters)"
    return str(click.prompt(prompt, hide_input=True, confirmation_prompt=True))
