import re
from datetime import timedelta

import pytest

from handrail.service.shop import Mail
from handrail.storage.tables import now
from support.desk import sql
from support.inbox import PERSON, ROBIN, SAM, Customer, StaffClient, staffed_server
from support.privacy import left_in_files, unzipped
from support.widget import picture

PAGE = "/admin/privacy"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with staffed_server(tmp_path_factory.mktemp("desk")) as server:
        yield server


@pytest.fixture
def admin(server):
    with StaffClient(server) as client:
        client.sign_in()
        yield client


def post(client, path="", **form):
    return client.post(PAGE + path, data={"csrf": client.csrf, **form}, follow_redirects=True)


def test_only_an_admin_on_our_own_page_gets_anywhere(server, admin):
    ana = Customer(server, PERSON)
    form = {"conversation": ana.id, "email": "a@example.com", "store": "outdoor", "days": "1"}
    form["confirmed"] = "yes"
    with StaffClient(server) as sam, StaffClient(server) as nobody:
        sam.sign_in(SAM)
        assert sam.get(PAGE).status_code == 403
        assert "sign-in" in nobody.get(PAGE).headers["location"]
        trail = sql(server.data, "SELECT * FROM audit")
        for path in ("", "/export", "/erase", "/retention"):
            assert post(sam, path, **form).status_code == 403
            assert post(admin, path, **form, csrf="old").status_code == 403
            assert not nobody.post(PAGE + path, data=form).is_success
    assert admin.get(f"{PAGE}/erase", params=form).status_code == 405
    assert sql(server.data, "SELECT * FROM audit") == trail


def test_find_export_and_erase_after_a_confirmation(server, admin):
    chats = [Customer(server, PERSON, "I am zoe@example.com").id for _ in range(2)]
    found = post(admin, email="Zoe@example.com")
    assert re.findall(r'value="(\w+)" checked', found.text) == chats
    assert "zoe" not in str(found.url).lower()
    assert f'value="{chats[0]}" checked' in admin.get(f"{PAGE}?conversation={chats[0]}").text

    export = post(admin, "/export", conversation=chats)
    assert export.headers["cache-control"] == "no-store"
    assert sum(b"zoe@example.com" in file for file in unzipped(export.content).values()) == 2

    assert "Erase 2 conversations?" in post(admin, "/erase", conversation=chats).text
    assert left_in_files(server.data, ["zoe@example.com"])
    assert "Nothing of it is left" in post(admin, "/erase", conversation=chats, confirmed="y").text
    assert "No conversation holds" in post(admin, email="zoe@example.com").text
    assert not left_in_files(server.data, ["zoe@example.com"])


@pytest.mark.parametrize(
    ("path", "form", "message"),
    [
        ("", {"email": "<b>zoe"}, "is not an email address"),
        ("/export", {}, "Choose at least one"),
        ("/erase", {"conversation": "gone", "confirmed": "yes"}, "no such conversation"),
        ("/retention", {"store": "gone", "days": "5"}, "no such store"),
        ("/retention", {"store": "outdoor", "days": "soon"}, "whole number of days"),
    ],
)
def test_bad_input_is_explained(admin, path, form, message):
    answer = post(admin, path, **form)
    assert answer.status_code == 400 and message in answer.text and "<b>" not in answer.text


def test_a_period_that_would_erase_at_once_is_confirmed_first(server, admin, monkeypatch):
    ana, desk, robin = Customer(server, PERSON), server.desk, server.staff[ROBIN]
    server.run(desk.handoffs.claim(ana.id, robin))
    server.run(desk.handoffs.resolve(ana.id, robin))
    monkeypatch.setattr(desk.privacy, "clock", lambda: now() + timedelta(10))
    assert 'value="90"' in post(admin, "/retention", store="outdoor", days=" 90 ").text
    assert "1 resolved conversation<" in post(admin, "/retention", store="outdoor", days="5").text
    assert sql(server.data, "SELECT days FROM retention") == [(90,)]
    post(admin, "/retention", store="outdoor", days="5", confirmed="yes")
    assert sql(server.data, "SELECT days FROM retention") == [(5,)]
    assert "As in store.toml" in post(admin, "/retention", store="outdoor", restore="yes").text


def test_a_reset_link_reaches_no_page_that_staff_can_open(server, admin):
    ana = Customer(server, PERSON)
    desk, robin = server.desk, server.staff[ROBIN]
    server.run(desk.handoffs.claim(ana.id, robin))
    form = {"csrf": admin.csrf, "box.email": "ana@example.com"}
    outcome = admin.post(f"{ana.path}/tools/send-reset/{ana.view.seq}", data=form).text
    [mail] = map(Mail._make, server.run(desk.stores["outdoor"].back_ends[0].mailbox()))
    token = re.search(r"https?://\S+?([\w-]{16})\s", mail.body + " ")[1]
    pages = [admin.get(path).text for path in (ana.path, "/admin/deliveries")]
    assert "Done." in outcome and not any(token in text for text in [outcome, *pages])
    assert left_in_files(server.data, [token]) == []


def test_an_erased_photo_is_said_to_be_gone_and_is_not_a_broken_image(server, admin):
    customer, store = Customer(server, PERSON), server.desk.stores["outdoor"]
    server.run(server.desk.photos.from_customer(store, customer.id, picture(), "1"))
    assert "/inbox/photos/" in admin.get(customer.path).text
    post(admin, "/erase", conversation=customer.id, confirmed="yes")
    page = admin.get(customer.path).text
    assert "A photo, since erased" in page and "/inbox/photos/" not in page
