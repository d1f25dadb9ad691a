"""Renders the Liquid in docs/shopify.md."""

import base64
import hmac
import json
import re
import time
from pathlib import Path

import liquid
import pytest

SECRET = "5e" * 32
PAGE = (Path(__file__).parents[3] / "docs" / "shopify.md").read_text("utf-8")
(SNIPPET,) = re.findall(r"```liquid\n(.*?)```", PAGE, re.S)


def identified(**page):
    theme = liquid.Environment()
    # Shopify adds these two to standard Liquid.
    theme.add_filter("json", json.dumps)
    theme.add_filter("hmac_sha256", lambda text, key: sign(text, key).hex())
    html = theme.from_string(SNIPPET.replace("PASTE THE SECRET HERE", SECRET)).render(**page)
    assert SECRET not in html
    return json.loads(re.search(r"\.push\((.*)\);</script>", html)[1])


def sign(text, key):
    return hmac.digest(key.encode(), text.encode(), "sha256")


def decoded(part):
    assert re.fullmatch(r"[\w-]+", part)
    return base64.urlsafe_b64decode(part + "==")


@pytest.mark.parametrize("email", ["ana@example.com", "o'neil+1@example.com", "zoë@example.com"])
def test_it_signs_a_token_for_the_customer(email):
    start = int(time.time())
    command, token = identified(customer={"email": email})
    header, claims, signature = token.split(".")
    assert (command, json.loads(decoded(header))["alg"]) == ("identify", "HS256")
    assert decoded(signature) == sign(f"{header}.{claims}", SECRET)
    claims = json.loads(decoded(claims))
    assert claims["email"] == email
    assert start <= claims["exp"] - 3600 <= time.time()


def test_a_visitor_who_is_not_signed_in_is_nobody():
    assert identified() == ["identify", None]
