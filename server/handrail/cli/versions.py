"""`handrail versions`"""

import json
from pathlib import Path
from typing import Any

import click
from sqlmodel import Session

from handrail.cli.options import data_option
from handrail.cli.versioning import agent_option, transact
from handrail.desk.folders import store_id
from handrail.desk.stores import find_store
from handrail.desk.versions.publishing import ENVIRONMENTS, agent_of, versions_of


@click.command("versions")
@click.argument("store")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@agent_option
@data_option
def command(store: str, as_json: bool, agent: str, data: Path) -> None:
    """List STORE's versions, the oldest first, and where each is active."""
    name = store_id(find_store(store))

    def read(session: Session) -> list[dict[str, Any]]:
        pointers = agent_of(session, name, agent)
        return [
            {
                **each.model_dump(mode="json", include={"number", "note", "author", "created"}),
                "active": [env for env in ENVIRONMENTS if getattr(pointers, env) == each.number],
            }
            for each in versions_of(session, name, agent)
        ]

    for row in transact(data, read):
        active = f"  [{', '.join(row['active'])}]" if row["active"] else ""
        line = f"{row['number']:>4}  {row['created'][:10]}  {row['author']}: {row['note']}{active}"
        click.echo(json.dumps(row) if as_json else line)
