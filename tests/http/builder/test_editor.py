import pytest

from handrail.desk.stores import example_stores, load_store
from handrail.desk.tuning.tones import TONES
from handrail.http.builder.tabs import tabs_for
from handrail.testing import ScriptedReader
from support.builder import Editor, words_in

WINDOW = "plugins.refunds.window_days"


def test_typed_text_becomes_settings_and_no_reader_learns(team, editor, monkeypatch):
    learnt = []
    monkeypatch.setattr(team.reader, "on_learning", lambda: learnt.append(1))
    for field, text in {
        WINDOW: " 14 ",
        "lines.handoff.request": 'One "moment"\x1b, <b>please</b>.',
        "intents.refund.examples": "take it back\r\n\r\n take it back\r\nundo my purchase",
        "intents.cancel.enabled": "",
        "model": "on",
    }.items():
        assert editor.type(field, text).json()["faults"] == {}
    draft = editor.draft
    assert draft["plugins"]["refunds"]["window_days"] == 14 and draft["model"] == {}
    assert draft["lines"] == {"handoff.request": 'One "moment", <b>please</b>.'}
    assert draft["intents"] == {
        "refund": {"examples": ["take it back", "undo my purchase"]},
        "cancel": {"enabled": False},
    }
    editor.reload()
    assert "<b>" not in editor.page and "intents.cancel.enabled" in editor.seen
    assert learnt == []


@pytest.mark.parametrize(
    ("field", "text", "why"),
    [
        (WINDOW, "-3", "greater than or equal to 0"),
        ("plugins.refunds.ceiling", "$200", "no currency sign or comma. For example: 250.00"),
        (WINDOW, "two weeks", "a whole number. For example: 30"),
        ("gates.intent", "nan", "a number|less than"),
        ("lines.greeting", "Hi {{ stoer }}", "stoer"),
        ("lines.handoff.request", "{% if", "template"),
        ("widget.link_hosts", "ok.example.com\nnot a host", "not a host"),
        ("plugins.shopinfo.hours", "", "missing"),
    ],
)
def test_an_invalid_value_is_saved_and_blamed_and_blocks_publishing(editor, field, text, why):
    answer = editor.type(field, text).json()
    assert answer["fields"][field]["text"] == text
    assert list(answer["faults"]) == [field]
    assert any(each in answer["faults"][field] for each in why.split("|"))
    refused = editor.publish()
    assert refused.status_code == 409 and "Fix this before you publish" in refused.text
    assert editor.agent.production is None


def test_the_greeting_is_shown_as_a_plain_sentence_that_follows_the_persona(editor):
    for tone in TONES:
        editor.type("persona.tone", tone)
        for name in ("Robin", ""):
            greeting = editor.type("persona.name", name).json()["fields"]["lines.greeting"]["text"]
            assert "{%" not in greeting
            assert ("{{ agent_name }}" in greeting) == bool(name)


def test_only_listed_keys_and_choices_are_taken(editor, monkeypatch):
    monkeypatch.setenv("STRIPE_KEY", "another secret")
    before = editor.agent.draft
    for field, text in {
        "readers.claude.base_url": "http://127.0.0.1:1",
        "readers.local.model_folder": "models",
        "plugins.sandbox": "",
        "email.host": "mail.example.com",
        "identity.secret_env": "STRIPE_KEY",
        "model.key_env": "STRIPE_KEY",
        "reader": "recorded",
    }.items():
        assert editor.type(field, text).status_code == 400, field
    assert editor.post("/add", table="plugins", name="http").status_code == 409
    assert editor.post("/remove", table="plugins.refunds", **editor.shown()).status_code == 409
    assert editor.agent.draft == before


@pytest.mark.parametrize("name", example_stores())
def test_no_store_offers_a_connection_or_a_switch_for_a_read_back(name):
    store = load_store(name, None, ScriptedReader())
    tabs = tabs_for(store, store.text)
    keys = [field.key for tab in tabs for section in tab.sections for field in section.fields]
    assert len(keys) == len(set(keys))
    assert {key[1] for key in keys if key[0] == "lines"} == set(store.service.lines)
    assert not [key for key in keys if key[-1] in ("base_url", "menu", "model_folder")]
    changes = [tool.name for tool in store.service.tools.values() if tool.changes]
    assert changes and not [tool for tool in changes if ("tools", tool, "confirm") in keys]


def test_a_key_is_named_and_never_shown(editor, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    monkeypatch.setenv("ANTHROPIC_API_KEY_EU", "sk-made-up")
    editor.type("model", "on")
    assert "ANTHROPIC_API_KEY is not set on the server" in editor.read("/publish")
    assert "reader cannot start" in str(editor.type("reader", "claude").json()["faults"])
    editor.type("reader", "local")
    editor.type("model", "")
    answer = editor.type("readers.claude.key_env", "ANTHROPIC_API_KEY_EU")
    editor.reload()
    assert "ANTHROPIC_API_KEY_EU (set)" in editor.page
    assert "ANTHROPIC_API_KEY (not set)" in editor.page
    assert "sk-made-up" not in answer.text + editor.page + editor.read("/publish")


def test_two_admins_share_a_draft_but_cannot_overwrite_a_field(team, editor):
    other = Editor(team.colleague, editor.name)
    editor.type(WINDOW, "14")
    assert other.type("persona.name", "Robin").json()["fields"][WINDOW]["text"] == "14"
    clash = other.type(WINDOW, "60")
    assert clash.status_code == 409 and clash.json()["fields"][WINDOW]["text"] == "14"
    assert editor.draft["plugins"]["refunds"]["window_days"] == 14
    other.seen[WINDOW] = clash.json()["fields"][WINDOW]["was"]
    assert other.type(WINDOW, "60").is_success


def test_a_change_that_is_undone_is_no_change(editor):
    editor.publish()
    published = editor.agent.draft
    for field, there, back in [(WINDOW, "3", "30"), ("intents.refund.enabled", "", "on")]:
        assert "Unpublished changes" in editor.type(field, there).json()["badge"]
        assert "Published" in editor.type(field, back).json()["badge"]
    assert editor.agent.draft == published


def test_an_aside_and_a_team_are_put_together_and_removed(editor):
    editor.post("/add", table="asides", name="Gift wrap")
    assert editor.draft["asides"] == {"gift-wrap": {"label": "Gift wrap"}}
    editor.post("/add", table="teams", name="late")
    editor.post("/add", table="teams.late.specialists", name="tracker")
    assert "already one" in words_in(editor.post("/add", table="asides", name="gift-wrap"))
    editor.reload()
    for field, text in {
        "asides.gift-wrap.label": "Gift wrapping",
        "asides.gift-wrap.answer": "We wrap any order.",
        "asides.gift-wrap.examples": "do you gift wrap?",
        "teams.late.description": "Looks into a late order.",
        "teams.late.specialists.tracker.instructions": "Find the parcel.",
        "teams.late.specialists.tracker.tools": "look-up-order",
    }.items():
        answer = editor.type(field, text).json()
    assert answer["faults"] == {}
    assert "Aside “gift-wrap” is new" in editor.read("/publish")
    assert editor.post("/remove", table="asides.gift-wrap", revision=1).status_code == 409
    editor.post("/remove", table="asides.gift-wrap", **editor.shown())
    assert not editor.draft.get("asides") and editor.draft["teams"]
