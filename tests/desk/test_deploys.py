"""A deploy changes the store under conversations that are in progress."""

import pytest

from handrail.desk.desk import open_desk
from handrail.dialogue import events as e
from support.desk import Customer, outdoor, refunds

pytestmark = pytest.mark.usefixtures("database")

WITHOUT_REFUNDS = 'name = "Shop"\n[plugins.sandbox]\n[plugins.orders]\n'


@pytest.fixture
def yes_after_deploy(outdoor_copy, tmp_path):
    """Reads a refund back, restarts with other settings, and then presses yes."""

    async def play(settings):
        data = tmp_path / "data"
        async with open_desk(data, [outdoor(data, folder=outdoor_copy)]) as desk:
            await Customer(desk).reach_read_back()
        (outdoor_copy / "store.toml").write_text(settings)
        async with open_desk(data, [store := outdoor(data, folder=outdoor_copy)]) as desk:
            await (ana := Customer(desk)).press("Yes, go ahead")
            return await ana.settled(), await ana.events(), await refunds(store)

    return play


async def test_losing_other_plugins_leaves_the_read_back_standing(yes_after_deploy):
    view, _, paid = await yes_after_deploy(WITHOUT_REFUNDS + "[plugins.refunds]")
    assert (view.status, len(paid)) == ("agent", 1)


async def test_a_lower_ceiling_holds_for_a_yes_to_an_older_read_back(yes_after_deploy):
    view, _, paid = await yes_after_deploy(WITHOUT_REFUNDS + '[plugins.refunds]\nceiling = "10"')
    assert (view.status, view.handoff.reason, paid) == ("waiting", "approval", [])


async def test_a_request_that_the_store_no_longer_takes_goes_to_a_person(yes_after_deploy):
    view, events, paid = await yes_after_deploy(WITHOUT_REFUNDS)
    assert (view.status, paid) == ("waiting", [])
    assert isinstance([each for each in events if hasattr(each, "text")][-1], e.AgentSaid)
