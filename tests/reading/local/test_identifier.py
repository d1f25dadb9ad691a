import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from handrail.reading.local.identifier import Identifier

TEXTS = ["wo ist meine bestellung", "我的订单在哪里", "my lamp came cracked", ""]


@pytest.fixture(scope="module")
def loaded():
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def test_damaged_tables_are_unpacked_again_and_rank_as_the_library_does(
    loaded, tmp_path, monkeypatch
):
    monkeypatch.setenv("HANDRAIL_CACHE", str(tmp_path))
    monkeypatch.delattr(LanguageIdentifier, "from_model_file")
    Identifier()
    (table,) = tmp_path.glob("learned/*/nextmove.npy")
    table.write_bytes(table.read_bytes()[:1000])
    assert list(map(Identifier().rank, TEXTS)) == list(map(loaded.rank, TEXTS))


def test_a_cache_that_cannot_be_written_is_done_without(loaded, tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRAIL_CACHE", str(tmp_path))
    monkeypatch.setattr(LanguageIdentifier, "from_model_file", lambda *_, **__: loaded)
    (tmp_path / "learned").write_text("a file in the folder's place")
    assert Identifier().rank(TEXTS[0])[0][0] == "de"
