import pytest

from handrail.sending.addresses import email_address
from handrail.sending.letters import Letter
from handrail.service.alerts import DeliveryError
from support.desk import outdoor
from support.destinations import PASSWORD, MailHost, add_settings
from support.store_files import edit

LETTER = Letter(to=["ana@example.com"], subject="Hello", intro="Hi", link_label="Open")


@pytest.fixture
def send(outdoor_copy, tmp_path, monkeypatch):
    monkeypatch.setenv("MAIL_PASSWORD", PASSWORD)

    async def send(settings, letter=LETTER):
        add_settings(outdoor_copy, settings)
        await outdoor(tmp_path / "data", folder=outdoor_copy).mail_server.send(letter, "msg_1")

    return send


@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
async def test_mail_arrives(send, outdoor_copy, security):
    async with MailHost(security) as host:
        await send(host.settings(outdoor_copy))
    [mail] = host.mails
    assert mail["from"] == "Northpeak Outfitters <chat@northpeak.example>"
    assert mail["reply-to"] == "Northpeak Outfitters <help@northpeak.example>"
    assert mail["message-id"] == "<msg_1@northpeak.example>"


async def test_a_wrong_password_is_permanent_and_not_shown(send, outdoor_copy, monkeypatch):
    monkeypatch.setenv("MAIL_PASSWORD", "hunter2")
    async with MailHost("starttls") as host:
        with pytest.raises(DeliveryError, match="refused the login") as caught:
            await send(host.settings(outdoor_copy))
    assert caught.value.permanent and "hunter2" not in str(caught.value)


async def test_it_never_falls_back_to_no_encryption(send, outdoor_copy):
    async with MailHost("none") as host:
        with pytest.raises(DeliveryError, match="STARTTLS"):
            await send(host.settings(outdoor_copy, "starttls"))
    assert host.mails == []


async def test_an_unknown_certificate_is_refused(send, outdoor_copy):
    async with MailHost("tls") as host:
        with pytest.raises(DeliveryError, match="certificate"):
            await send(host.settings(outdoor_copy).replace('ca_file = "ca.pem"', ""))


@pytest.mark.parametrize(("reply", "permanent"), [("451 Try later", False), ("550 Nobody", True)])
async def test_a_refusal_is_permanent_by_its_code(send, outdoor_copy, reply, permanent):
    async with MailHost() as host:
        host.refusals = [reply]
        with pytest.raises(DeliveryError, match=reply[4:]) as caught:
            await send(host.settings(outdoor_copy))
    assert caught.value.permanent == permanent


async def test_text_stays_text_in_headers_and_html(send, outdoor_copy):
    edit(outdoor_copy / "store.toml", "Northpeak Outfitters", "Café <Nord>, Inc.")
    words = "<b>Grüße</b>\n.\nQUIT"
    changes = {"subject": "Hi\r\nBcc: eve@example.com", "quotes": [("Kim", words)]}
    async with MailHost() as host:
        await send(host.settings(outdoor_copy), LETTER.model_copy(update=changes))
    [mail] = host.mails
    assert host.envelopes == [["ana@example.com"]] and mail["bcc"] is None
    assert [each.display_name for each in mail["from"].addresses] == ["Café <Nord>, Inc."]
    assert words in mail.get_body("plain").get_content().replace("\r", "")
    assert "&lt;b&gt;Grüße" in mail.get_body("html").get_content()


def test_only_one_plain_address_is_taken():
    for typed in (" ana@Example.COM ", "Ana <ana@example.com>"):
        assert email_address(typed) == "ana@example.com"
    for typed in (
        "",
        "ana",
        "ana@example",
        "ana@example.com, bo@example.com",
        "ana@example.com\r\nBcc: bo@example.com",
        "=?utf-8?q?bo=40example.com=2C?=@example.com",
        "\ud800@example.com",
    ):
        with pytest.raises(ValueError, match="one email address"):
            email_address(typed)
