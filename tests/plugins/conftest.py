import pytest

from handrail.desk.stores import load_store


@pytest.fixture
def store():
    return load_store("outdoor", None)


@pytest.fixture
def shop(store):
    (sandbox,) = store.back_ends
    return sandbox
