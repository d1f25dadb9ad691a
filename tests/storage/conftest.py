import pytest

from handrail.storage.database import open_database


@pytest.fixture
async def db(tmp_path, database):
    async with open_database(tmp_path) as db:
        yield db
