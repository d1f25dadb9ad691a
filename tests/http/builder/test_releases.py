import threading
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from support.builder import Editor, words_in
from support.chat_socket import arrivals
from support.server import PATIENCE

GREETING = "lines.greeting"


def greeting_in(editor, environment="production"):
    with arrivals(editor.client.server) as arrive:
        return arrive(store=f"outdoor.{editor.name}.{environment}").html


def test_changes_are_put_in_words_and_can_be_discarded(editor):
    editor.publish()
    editor.type("plugins.refunds.window_days", "14")
    editor.type("intents.refund.examples", "take it back")
    editor.type("behaviour.handoffs.legal", "nowhere")
    page = editor.read("/publish")
    assert "Refunds: Return window Was 30 Now 14" in page
    assert "Added take it back" in page and "Legal Was Inbox Now Nowhere" in page
    assert editor.post("/discard", revision=1).status_code == 409
    editor.post("/discard", **editor.shown())
    assert "What changed" in (page := editor.read("/publish")) and "Return window" not in page


def test_publishing_to_each_environment_and_rolling_back(editor):
    editor.type(GREETING, "First.")
    editor.publish(note="The first")
    first = editor.agent.production
    editor.type(GREETING, "Second.")
    assert "Say what changed" in editor.publish("development", note=" ").text
    editor.publish("development", note="A trial")
    assert "First." in greeting_in(editor) and "Second." in greeting_in(editor, "development")
    page = editor.read("/versions")
    assert "In development only" in page and "A trial" in page and "Kim Production" in page
    assert f"agent={editor.name}&environment=development" in page
    editor.publish()
    assert "Second." in greeting_in(editor) and "already in production" in editor.publish().text
    editor.post("/versions", number=first, environment="production", **editor.shown())
    assert "First." in greeting_in(editor)
    others = editor.post("/versions", number=1, environment="production", **editor.shown())
    assert "no such version" in others.text


def test_nobody_publishes_a_draft_or_over_a_version_that_they_have_not_seen(team, editor):
    other, shown = Editor(team.colleague, editor.name), editor.shown()
    other.type(GREETING, "Unseen.")
    page = words_in(editor.publish(**shown))
    assert "has changed the draft meanwhile" in page and "Unseen." in page
    shown = editor.shown()
    other.publish("development")
    assert "gone live meanwhile" in editor.publish(**shown).text
    assert editor.agent.production is None


def test_chats_go_on_while_the_reader_learns_a_version(team, monkeypatch):
    main, learning = Editor(team.admin, "main"), Queue()

    def wait_to_be_let_go():
        learning.put(gate := threading.Event())
        assert gate.wait(PATIENCE)

    main.type(GREETING, "Newly published.")
    monkeypatch.setattr(team.reader, "on_learning", wait_to_be_let_go)
    with arrivals(team.server) as arrive, ThreadPoolExecutor(1) as pool:
        publishing = pool.submit(main.publish)
        publishing.add_done_callback(lambda _: learning.put(None))
        chats = 0
        while gate := learning.get(timeout=PATIENCE):
            customer = arrive()
            customer.say("Return an item")
            customer.await_question(after=3)
            assert "Newly published." not in customer.html and not publishing.done()
            chats += 1
            gate.set()
        assert chats and publishing.result().status_code == 303
        assert "Newly published." in arrive().html


def test_agents_are_duplicated_archived_and_restored(team, editor):
    def create(name, source=f"outdoor/{editor.name}"):
        return team.admin.send_form("/admin/agents", name=name, source=source)

    editor.type(GREETING, "Copied.")
    assert create("Winter Sale!").headers["location"] == "/admin/agents/outdoor/winter-sale"
    assert "already has" in create("winter sale").text and "Give a name" in create("…").text
    assert create("x", "nowhere").status_code == create("x", "outdoor/nobody").status_code == 400
    assert team.admin.get("/admin/agents/outdoor/nobody").status_code == 404
    copy = Editor(team.admin, "winter-sale")
    copy.publish()
    listed = f"winter-sale Published Northpeak Outfitters Local Version {copy.agent.production}"
    assert listed in words_in(team.admin.get("/admin/agents"))
    with arrivals(team.server) as arrive:
        customer = arrive(store="outdoor.winter-sale.production")
        assert "Copied." in customer.html
        copy.post("/archive")
        assert "no longer in use" in str(customer.say("Hello"))
        copy.post("/archive", restore="")
        assert "no longer in use" not in str(customer.say("Hello"))


def test_archiving_asks_first_and_warns_about_the_main_agent(team, editor):
    main = Editor(team.admin, "main")
    assert f'href="{main.path}/archive"' in team.admin.get("/admin/agents").text
    assert "chat will disappear" in main.read("/archive") and not main.agent.archived
    asked = editor.read("/archive")
    assert f"Archive {editor.name}?" in asked and "chat will disappear" not in asked
