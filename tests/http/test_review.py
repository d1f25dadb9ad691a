import re
from html import unescape

import pytest

from handrail.desk.review.scrubbing import scrubbed
from handrail.desk.stores import load_store
from handrail.desk.versions.drafts import value_in
from handrail.desk.versions.publishing import agent_of
from handrail.testing import ScriptedReader
from support.desk import PERSON, SCRIPT, Customer, sql
from support.privacy import left_in_files
from support.team import Client
from support.widget_desk import hire, staffed

LOST = "my parcel 4440002222 has gone walkabout, zoe@example.com"
WRAPPING = ["Do you do gift wrapping?", "Can you gift wrap it?", "do you do gift wrapping"]


@pytest.fixture(scope="module")
def server(tmp_path_factory, module_database):
    data = tmp_path_factory.mktemp("desk")
    reader = ScriptedReader(SCRIPT | {LOST: {"intent": {"track": 0.4, "refund": 0.3}}})
    with staffed(data, [load_store("outdoor", data, reader=reader)]) as server:
        yield server


@pytest.fixture
def admin(server):
    sql(server.data, "DELETE FROM doubts")
    with Client(server) as client:
        client.sign_in(server.kim.email)
        yield client


def says(server, token, text):
    customer = Customer(server.desk, token)
    server.run(customer.say(text))
    return customer


def groups(admin):
    """Each group's form, as a browser would send it untouched."""
    forms = []
    for html in admin.get("/admin/review").text.split('class="card panel group"')[1:]:
        fields = re.findall(r'name="(messages-.*?)" value="(.*?)"', html)
        fields += re.findall(r'name="(text-.*?)".*?>(.*?)</textarea>', html)
        fields += [("intent", x) for x in re.findall(r'value="([\w-]+)" selected', html)]
        ticked = re.findall(r'name="ticked" value="(.*?)"', html)
        forms.append({name: unescape(value) for name, value in fields} | {"ticked": ticked})
    return forms


def texts(group):
    return {group[f"text-{each}"] for each in group["ticked"]}


def draft(server):
    return server.run(server.desk.db.read(lambda session: agent_of(session, "outdoor").draft))


def test_what_the_customer_picked_is_added_in_one_click_and_only_once(server, admin):
    customer = says(server, "lost", LOST)
    server.run(customer.press(server.desk.stores["outdoor"].service.intents["track"].label))
    server.run(customer.settled())
    assert f"/inbox/conversations/{customer.id}" in admin.get("/admin/review").text
    [group] = groups(admin)
    assert admin.send_form("/admin/review", action="add", **group).status_code == 303
    examples = value_in(draft(server), ["intents", "track", "examples"])
    assert examples == ["my parcel has gone walkabout"]
    assert "Nothing to review" in admin.get("/admin/review").text
    assert "already reviewed" in admin.send_form("/admin/review", action="add", **group).text


def test_the_commonest_group_becomes_an_aside_and_another_is_dismissed(server, admin):
    for number, text in enumerate([*WRAPPING, PERSON]):
        says(server, f"wrap{number}", text)
    wrapping, person = groups(admin)
    assert texts(wrapping) == set(WRAPPING[1:]) and texts(person) == {PERSON}
    wrapping[f"text-{wrapping['ticked'].pop(0)}"] = "unticked"
    wrapping[f"text-{wrapping['ticked'][0]}"] = "Is wrapping free?"
    aside = {"action": "aside", "label": "Gift wrapping", **wrapping}
    refused = admin.send_form("/admin/review", **aside)
    assert refused.status_code == 400 and "Is wrapping free?" in refused.text
    admin.send_form("/admin/review", answer="It is $3.", **aside)
    assert value_in(draft(server), ["asides", "gift-wrapping"]) == {
        "label": "Gift wrapping",
        "answer": "It is $3.",
        "examples": ["Is wrapping free?"],
    }
    admin.send_form("/admin/review", action="dismiss", **person)
    [rest] = groups(admin)
    admin.send_form("/admin/review", action="add", **rest | {"intent": "gift-wrapping"})
    assert len(value_in(draft(server), ["asides", "gift-wrapping", "examples"])) == 2
    built = server.run(server.desk.versions.build("outdoor", draft(server)))
    assert built.service.intents["gift-wrapping"].aside


def test_an_erased_message_leaves_the_queue_and_cannot_be_added(server, admin):
    customer = says(server, "erased", "my quokka ate it")
    [group], before = groups(admin), draft(server)
    server.run(server.desk.privacy.erase_now([customer.id], server.kim))
    assert groups(admin) == [] and left_in_files(server.data, ["quokka"]) == []
    assert "erased" in admin.send_form("/admin/review", action="add", intent="track", **group).text
    assert draft(server) == before


def test_a_question_that_the_articles_did_not_answer_is_listed_and_not_the_no(tmp_path):
    reader = ScriptedReader({"not really": {"fixed": "no"}}, with_articles=True)
    store = load_store("outdoor", tmp_path, reader)
    store.prepare_reader()
    with staffed(tmp_path, [store]) as server:
        for token in ("types", "presses"):
            customer = says(server, token, "Do you price match?")
            while (view := server.run(customer.settled())).pending:
                assert view.pending.asked.text == "Did that help?"
                server.run(customer.say("not really") if token == "types" else customer.press("No"))
        listed = sql(tmp_path, "SELECT text, reason FROM doubts")
    assert listed == [("Do you price match?", "out_of_scope")] * 2


def test_it_is_for_admins(server):
    with Client(server) as client:
        client.sign_in(hire(server, "lee", role="staff").email)
        assert client.get("/admin/review").status_code == 403


@pytest.mark.parametrize(
    "message, example",
    [
        ("where is #1042? mail Zoe.B@example.com", "where is? mail"),
        ("order AB-20931 and 444 000 2222 are late", "order and are late"),
        ("send it to 12 Elm Street, Apt 4, Boulder CO 80302 instead", "send it to instead"),
        ("i moved to flat 2, 9 high rd SW1A 1AA", "i moved to"),
        ("ring +1 (303) 555-0142 about [card ending 4242]", "ring about"),
        ("My name is Zoe Bell, it broke. Thanks, Zoe", "it broke."),
        ("see https://example.com/o/9?k=x\nplease", "see please"),
        ("2 pairs of size 10, 30 days on the way", "2 pairs of size 10, 30 days on the way"),
        ("1234567890 ana@example.com", ""),
    ],
)
def test_what_is_personal_is_taken_out(message, example):
    assert scrubbed(message) == example == scrubbed(example)
