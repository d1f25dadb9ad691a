from contextlib import ExitStack

import pytest

from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader
from support.builder import Editor
from support.team import Team
from support.widget_desk import staffed


class WatchedReader(ScriptedReader):
    def prepare(self, questions):
        self.on_learning()

    def on_learning(self):
        pass


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    data = tmp_path_factory.mktemp("desk")
    with staffed(data, [load_store("outdoor", data, WatchedReader())]) as server, ExitStack() as s:
        team = Team(server, s)
        team.admin, team.colleague = team.signed_in(server.kim), team.member(role="admin")
        team.reader = server.stores[0].reader
        yield team


@pytest.fixture
def editor(team):
    """On an agent of its own, which has not been published."""
    return Editor(team.admin)
