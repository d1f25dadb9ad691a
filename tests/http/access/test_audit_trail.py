import csv
import html
import re
from datetime import UTC, datetime
from io import StringIO

import pytest

from handrail.storage.audit import AuditEntry
from support.inbox import PASSWORD
from support.staff_calls import ANA, LEE, Chat
from support.team import module_team

team = module_team
AGENT = "Customer, through the agent"


def trail(team, *columns, **filters):
    """From the CSV, the oldest first."""
    text = team.admin.get("/admin/audit.csv", params=filters).content.decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(text)))
    return [tuple(row[column] for column in columns) for row in reversed(rows)]


def record(team, count=1, **fields):
    fields = {"topic": "access", "action": "Did something", "who": "Someone", **fields}
    entries = [AuditEntry(**{"detail": f"entry-{n}", **fields}) for n in range(count)]
    team.server.run(team.server.desk.db.write(lambda session: session.add_all(entries)))


def test_a_refund_by_the_agent(team):
    chat = Chat(team.server.desk, "agent")
    team.server.run(chat.agree_to_refund())
    team.server.run(chat.settled())
    assert trail(
        team, "topic", "who", "order_id", "amount", "currency", "outcome", words=chat.id
    ) == [("money", AGENT, ANA["order_id"], "120.00", "USD", "ok")]


def test_a_credit_by_staff_and_one_past_their_limit(team):
    staff = team.member().staff
    chat = team.server.run(Chat(team.server.desk, "staff").with_staff(staff))
    for payout in ("5", "51"):
        team.server.run(chat.run(staff, "goodwill-credit", **LEE, payout=payout))
    paid, stopped = trail(team, "action", "email", "amount", "outcome", words=chat.id)
    assert paid == ("goodwill-credit", staff.email, "5.00", "ok")
    assert stopped == ("goodwill-credit", staff.email, "51.00", "denied")


def test_a_refusal_an_approval_and_the_refund_that_follows(team):
    chat = Chat(team.server.desk, "approval")
    for answer in ("refuse", "approve"):
        key = team.server.run(chat.ask_above_the_ceiling())
        team.admin.send_form(f"/inbox/conversations/{chat.id}/approvals/{key}/{answer}")
        team.server.run(chat.settled())
    assert trail(team, "who", "approver", "amount", "outcome", words=chat.id, topic="money") == [
        (AGENT, "", "310.00", "needs_approval"),
        ("Kim", "", "310.00", "refused"),
        (AGENT, "", "310.00", "needs_approval"),
        ("Kim", "", "310.00", "approved"),
        (AGENT, "Kim", "310.00", "ok"),
    ]
    assert "Approved by <bdi>Kim" in team.admin.get("/admin/audit").text


def test_each_change_of_access(team):
    admin, member, guest = team.admin, team.member(), team.visitor()
    admin.invite("uma@example.com")
    admin.send_form("/admin/staff/withdraw", email="uma@example.com")
    guest.join(admin.invite("uma@example.com"))
    guest.send_form("/inbox/account", current=PASSWORD, password="x" * 10, again="x" * 10)
    assert trail(team, "who", "action", words="uma@example.com") == [
        ("Kim", "Invited someone"),
        ("Kim", "Withdrew an invitation"),
        ("Kim", "Invited someone"),
        ("Uma", "Accepted an invitation"),
        ("Uma", "Changed a password"),
    ]
    for change in ({"store": "twin"}, {"change": "disable"}, {"change": "enable"}):
        admin.change(member, **change)
    email = member.staff.email
    assert trail(team, "who", "action", "detail", words=email) == [
        ("Command line", "Added an account", f"{email}: staff, every store"),
        ("Kim", "Changed access", f"{email}: staff, twin (was staff, every store)"),
        ("Kim", "Disabled an account", email),
        ("Kim", "Enabled an account", email),
    ]


def test_pages_keep_the_filter_and_show_each_entry_once_while_more_arrive(team):
    record(team, 120, store="paged")
    path, seen = "/admin/audit?store=paged", []
    while path:
        page = team.admin.get(path).text
        seen += re.findall(r"entry-(\d+)", page)
        older = re.search(r'rel="next" href="([^"]+)"', page)
        path = older and html.unescape(older[1])
        record(team, store="paged")
    assert seen == [str(n) for n in reversed(range(120))]


def test_the_download_holds_more_than_one_batch(team):
    record(team, 1001, store="many")
    assert len(set(trail(team, "detail", store="many"))) == 1001


def test_both_days_are_included_and_search_words_are_only_text(team):
    for day, hour in [(1, 23), (2, 0), (3, 23), (4, 0)]:
        record(team, at=datetime(2020, 5, day, hour, tzinfo=UTC), detail=f"day {day}")
    assert trail(team, "detail", since="2020-05-02", until="2020-05-03") == [("day 2",), ("day 3",)]
    for words in ("%", "d_y", "' OR 1=1 --"):
        assert trail(team, "detail", words=words, until="2020-12-31") == []


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "\r=1+1", " =1+1"])
def test_no_cell_runs_as_a_formula(team, text):
    record(team, who=text, order_id=text, detail=text, store="formulas")
    assert set(trail(team, "who", "order_id", "detail", store="formulas")[-1]) == {
        f"'{text.strip()}"
    }


@pytest.mark.parametrize(
    ("filters", "why"),
    [
        ({"since": "03/04/2026"}, "year, month and day"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "Swap the two dates"),
        ({"words": "a " * 101}, "at most 200"),
    ],
)
def test_a_bad_filter_is_named(team, filters, why):
    for path in ("/admin/audit", "/admin/audit.csv"):
        response = team.admin.get(path, params=filters)
        assert response.status_code == 400 and why in response.text
