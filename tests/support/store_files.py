"""For tests that edit a store's files and load it."""

import pytest

from handrail.desk.stores import load_store
from handrail.service.problems import DefinitionError


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def problems_of(folder, data=None):
    with pytest.raises(DefinitionError) as caught:
        load_store(folder, data)
    return [str(problem) for problem in caught.value.problems]
