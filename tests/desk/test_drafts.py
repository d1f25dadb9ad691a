import pytest

from handrail.desk.versions.drafts import Overtaken, change, value_in
from handrail.storage.versions import Agent

TEXT = 'name = "Shop" # ours\n[plugins.orders]\n[lines]\nrefund.done = "Paid."\n[plugins.refunds]\n'


@pytest.fixture
def agent():
    return Agent(store="shop", name="main", draft=TEXT, changed_by="Kim")


@pytest.mark.parametrize(
    "key",
    [
        ("lines", "refund.done"),
        ("plugins", "refunds", "ceiling"),
        ("asides", "a", "answer"),
        ("reader",),
    ],
)
def test_a_setting_is_changed_and_removed_and_the_rest_stays(agent, key):
    for value in ('"""\n[evil]\nx = 1', None):
        change(agent, key, value, "Command line", was=value_in(agent.draft, key))
        assert value_in(agent.draft, key) == value
    assert "# ours" in agent.draft and value_in(agent.draft, ["plugins", "orders"]) == {}
    assert agent.revision == 2


def test_a_change_made_on_an_older_value_is_refused(agent):
    with pytest.raises(Overtaken, match="Kim"):
        change(agent, ["name"], "Mine", "Command line", was="Older")
    assert agent.draft == TEXT
