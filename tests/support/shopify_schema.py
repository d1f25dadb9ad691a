"""Shopify's official Admin schema, fetched once from its npm package and kept in a cache."""

import gzip
import hashlib
import io
import json
import os
import re
import tarfile
from functools import cache
from pathlib import Path

import httpx2
import platformdirs
import pytest
from graphql import build_client_schema

from handrail_shopify.admin import VERSION

TARBALL = "@shopify/dev-mcp/-/dev-mcp-1.16.0.tgz"
SHA256 = "4663c79229028e98f825a09d5f04ec6c3736331b740ce50260f9ffac10709474"
KEPT = platformdirs.user_cache_path("handrail") / f"shopify-admin-{VERSION}-{SHA256[:12]}.json"


@cache
def schema():
    if not KEPT.exists():
        fetch(KEPT)
    # Without the flag, graphql-core finds fault with the schema itself.
    return build_client_schema(json.loads(KEPT.read_bytes()), assume_valid=True)


def registry():
    """As npm would choose it, with no need for npm."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if named := settings.get("npm_config_registry"):
        return named
    for path in (Path(".npmrc"), Path(settings.get("npm_config_userconfig", "~/.npmrc"))):
        text = path.expanduser().read_text("utf-8") if path.expanduser().is_file() else ""
        if named := re.findall(r"^\s*registry\s*=\s*[\"']?([^\s\"']+)", text, re.M):
            return named[-1]
    return "https://registry.npmjs.org"


def fetch(kept):
    problem = f"The Shopify tests need Shopify's schema, from the npm package {TARBALL}."
    advice = "Connect to an npm registry, or name one in NPM_CONFIG_REGISTRY."
    url = f"{registry().rstrip('/')}/{TARBALL}"
    try:
        packed = httpx2.get(url, follow_redirects=True, timeout=60).raise_for_status().content
    except httpx2.HTTPError as error:
        pytest.fail(f"{problem} It could not be fetched: {error}. {advice}", pytrace=False)
    if hashlib.sha256(packed).hexdigest() != SHA256:
        pytest.fail(f"{problem} What came has the wrong checksum. {advice}", pytrace=False)
    with tarfile.open(fileobj=io.BytesIO(packed)) as package:
        zipped = package.extractfile(f"package/dist/data/admin_{VERSION}.json.gz").read()
    bare = json.loads(gzip.decompress(zipped), object_hook=_without_prose)["data"]
    kept.parent.mkdir(parents=True, exist_ok=True)
    draft = kept.with_suffix(f".{os.getpid()}")  # Several test processes may fetch at once.
    draft.write_text(json.dumps(bare, separators=(",", ":")), "utf-8")
    draft.replace(kept)


def _without_prose(part):
    unused = ("description", "requiredAccess")
    return {key: value for key, value in part.items() if key not in unused and value is not None}
