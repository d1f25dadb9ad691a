import pytest

from handrail.desk.stores import load_store
from support.destinations import add_settings
from support.store_files import problems_of

URL = "https://hooks.example/s3cr3t"
MAIL = '[email]\nhost = "localhost"\nsender = "a@example.com"\n'


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("[alerts.slack]", "environment variable SLACK_WEBHOOK_URL"),
        (f'[alerts.slack]\nurl_env = "{URL}"', "url_env should name"),
        (f'[alerts.slack]\nurl = "{URL}"', "Did you mean 'url_env'?"),
        (f'[alerts]\nslack = "{URL}"', "Write it as a heading"),
        ("[alerts.slak]", "Did you mean 'slack'?"),
        ("[alerts.orders]", "orders is not a notifier"),
        ("[plugins.slack]", "[alerts.slack]"),
        ("[alerts.webhook]", "Give either url or"),
        ('[alerts.webhook]\nurl = "hooks.example/s3cr3t"', "starts with https://"),
        ('[alerts.webhook]\nurl = "http://hooks.example/s3cr3t"', "Use an https:// URL"),
        (f'[alerts.webhook]\nurl = "{URL}"\nsecret_env = "SHORT"', "24 random bytes"),
        ('[alerts.email]\nto = ["a@example.com"]\ntypes = ["handoff"]', "conversation.handed_off"),
        ('[alerts.email]\nto = ["team"]', "Give one email address"),
        ('[email]\nhost = "localhost"', "address to send from"),
        ("[email]\nport = 587", "Add the mail server"),
        (MAIL + 'password = "s3cr3t"', "Did you mean 'password_env'?"),
        (MAIL + 'username = "a"\npassword_env = "s3cr3t"', "password_env should name"),
        (MAIL + 'username = "a"\npassword_env = "SHORT"\nsecurity = "none"', "unencrypted"),
        (MAIL + 'ca_file = "store.toml"', "PEM"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_repeated(
    outdoor_copy, tmp_path, monkeypatch, settings, said
):
    monkeypatch.delenv("SLACK_WEBHOOK_URL", raising=False)
    monkeypatch.setenv("SHORT", "whsec_s3cr3t")
    add_settings(outdoor_copy, settings)
    problems = "\n".join(problems_of(outdoor_copy, tmp_path / "data"))
    assert said in problems and "s3cr3t" not in problems


def test_a_rehearsal_needs_no_secrets_and_check_warns_of_them(outdoor_copy, monkeypatch):
    monkeypatch.delenv("SLACK_WEBHOOK_URL", raising=False)
    add_settings(outdoor_copy, "[alerts.slack]")
    [warning] = load_store(outdoor_copy, None).warnings
    assert "SLACK_WEBHOOK_URL" in str(warning)
