import pytest

from handrail.testing import BackEndContract
from support.refund_stories import RefundStories, store_on
from support.shopify import CLIENT_ID, SECRET


class TestShopify(RefundStories, BackEndContract):
    @pytest.fixture
    def store(self, tmp_path, far_end, monkeypatch):
        monkeypatch.setenv("SHOPIFY_CLIENT_SECRET", SECRET)
        table = f'[plugins.shopify]\nshop = "{far_end.url}"\nclient_id = "{CLIENT_ID}"'
        return store_on(tmp_path, table)
