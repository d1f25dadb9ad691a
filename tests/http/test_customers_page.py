"""Memory through a real desk: kept, shown to staff, edited, exported and erased."""

import re
import uuid
from datetime import timedelta

import pytest

from handrail.desk.memory.memories import Memories
from handrail.dialogue.desk_events.identity import Verified
from handrail.storage.tables import now
from support.desk import sql
from support.inbox import Customer
from support.privacy import left_in_files, unzipped
from support.team import module_team  # noqa: F401

PAGE, ANA = "/inbox/customers", "ana@example.com"
ADDRESS = "Name: Ana Ruiz; Street address: {} Quokka St; City: Bend; Postal code: 97701"


class SignedIn(Customer):
    def say(self, text, press=None):
        desk, proof = self.server.desk, Verified(email=ANA, how="token", until=now() + timedelta(1))
        message = {"text": text, "client_id": uuid.uuid4().hex, "seen": self.view.seq}
        receive = desk.conversations.receive
        store = self.server.stores[0].id
        self.server.run(receive(store, self.id, **message, ahead=lambda view: [proof]))
        self.server.run(desk.workers.idle())

    @property
    def heard(self):
        pending = self.view.pending
        return " ".join(each.text for each in (*pending.lead_in, pending.asked))


@pytest.fixture
def team(module_team):  # noqa: F811
    return module_team


def moving(team, *texts):
    return SignedIn(team.server, "Change delivery address", "5550001111", *texts)


@pytest.fixture
def ana(team):
    sql(team.server.data, "DELETE FROM details")
    return moving(team, ADDRESS.format(uuid.uuid4().int % 10**6), "Yes, go ahead", "No, that's all")


def test_staff_find_edit_and_delete_what_the_agent_offers(team, ana):
    sam = team.member()
    assert f'href="{PAGE}/{ana.id}"' in sam.get(ana.path).text
    assert ANA not in sam.send_form(PAGE, email="%").text
    [path] = re.findall(rf'href="({PAGE}/\w+)"', sam.send_form(PAGE, email=" ANA@").text)
    shown = sam.get(path).text
    assert "Quokka" in shown and ana.path in shown and "Order 5550001111" in shown

    typed = {"field.name": "Ana", "field.line1": "<b>9 Oak", "field.city": "Bend"}
    refused = sam.send_form(path, slot="address", **typed)
    assert refused.status_code == 422 and "Postal code cannot be empty" in refused.text
    assert "&lt;b&gt;9 Oak" in refused.text and "Quokka" in moving(team).heard
    sam.send_form(path, slot="address", **typed, **{"field.postcode": "97702"})
    assert "<b>9 Oak, Bend, 97702" in moving(team).heard
    assert f"edited by {sam.staff.name}" in sam.get(path).text

    sam.send_form(path, slot="address", delete="")
    assert moving(team).view.pending.asked.fields
    trail = str(sql(team.server.data, "SELECT * FROM audit"))
    assert "Edited a remembered" in trail and "Deleted a remembered" in trail and "Oak" not in trail


def test_staff_of_another_store_get_nothing(team, ana):
    other, path = team.member(stores=["twin"]), f"{PAGE}/{ana.id}"
    assert ANA not in other.get(PAGE).text
    assert other.get(path).status_code == 404
    assert other.send_form(path, slot="address", delete="").status_code == 404
    assert "sign-in" in team.visitor().get(path).headers["location"]
    assert "Quokka" in moving(team).heard


def test_a_no_deletes_it_and_an_ended_chat_in_the_same_browser_is_recalled(team, ana):
    ana.say("what happened in my last chat?")
    assert "This was done: Send the order to a new address" in ana.heard
    assert "forgotten" in moving(team, "No").heard
    assert not sql(team.server.data, "SELECT * FROM details")


def test_old_details_are_not_offered_and_are_deleted(team, ana):
    server = team.server
    sql(server.data, "UPDATE details SET at = '2001-01-01 00:00:00.000000'")
    assert "Quokka" not in moving(team).heard
    server.run(Memories(server.desk.memories.core).tick())
    assert not sql(server.data, "SELECT * FROM details")


def test_export_and_erasure_cover_it(team, ana):
    moving(team)
    found = team.admin.send_form("/admin/privacy", email=ANA).text
    chats = re.findall(r'value="(\w+)" checked', found)
    files = unzipped(team.admin.send_form("/admin/privacy/export", conversation=chats).content)
    assert [b"Quokka" in files[name] for name in files if "remembered" in name] == [True]
    team.admin.send_form("/admin/privacy/erase", conversation=chats, confirmed="yes")
    assert ANA not in team.admin.get(PAGE).text
    assert not left_in_files(team.server.data, ["Quokka"])
    assert "can't find" in SignedIn(team.server, "my last chat?").heard
