import ssl
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from handrail.sending import endpoint
from handrail.sending.endpoint import Endpoint, is_internal
from handrail.service.alerts import DeliveryError
from support.destinations import AUTHORITY, Receiver, server_tls


def test_which_addresses_are_internal():
    """By their numbers alone: nothing is connected to."""
    internal = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
        ::1 :: fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::a00:1"""
    assert [each for each in internal.split() if not is_internal(each)] == []
    assert not any(map(is_internal, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
async def test_an_internal_address_is_refused_before_any_connection(host):
    async with Receiver() as receiver:
        with pytest.raises(DeliveryError, match="allow_internal") as caught:
            await Endpoint(f"https://{host}:{receiver.port}/", allow_internal=False).post(b"{}")
    assert caught.value.permanent and receiver.connections == 0


async def test_the_certificate_is_checked_against_the_name_in_the_url(monkeypatch):
    async with Receiver(server_tls()) as receiver:
        by_name = Endpoint(f"https://localhost:{receiver.port}/", allow_internal=True)
        by_number = Endpoint(f"https://127.0.0.1:{receiver.port}/", allow_internal=True)
        with pytest.raises(DeliveryError, match="certificate"):
            await by_name.post(b"{}")
        trusting = ssl.create_default_context()
        AUTHORITY.configure_trust(trusting)
        monkeypatch.setattr(endpoint, "_tls", lambda: trusting)
        with pytest.raises(DeliveryError, match="certificate"):
            await by_number.post(b"{}")
        await by_name.post(b"{}")
    assert [post.headers["host"] for post in receiver.posts] == [f"localhost:{receiver.port}"]


async def test_retry_after_may_be_a_date_or_nonsense():
    hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    async with Receiver() as receiver:
        for header, seconds in [(hour, 3600), ("soon", 0)]:
            receiver.answers = [[503, f"Retry-After: {header}"]]
            with pytest.raises(DeliveryError) as caught:
                await Endpoint(receiver.url, allow_internal=True).post(b"{}")
            assert caught.value.retry_after == pytest.approx(seconds, rel=0.1)
