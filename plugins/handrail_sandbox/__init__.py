"""A made-up shop in SQLite, for demos and rehearsals."""

from pathlib import Path

from pydantic import BaseModel

from handrail import Provider, Setup, hookimpl
from handrail_sandbox.database import Database
from handrail_sandbox.sample import read_sample
from handrail_sandbox.shop import SandboxShop


class Settings(BaseModel):
    sample: Path = Path("sandbox.toml")


def build(setup: Setup[Settings]) -> SandboxShop:
    sample = read_sample(setup.folder / setup.settings.sample, setup.currency)
    database = Database(setup.data / "sandbox.sqlite3" if setup.data else None)
    database.stock(sample, setup.currency, setup.today())
    return SandboxShop(database, setup.today, sample.products, setup.currency)


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build, settings=Settings, rehearses=True)
