import numpy as np
import pytest

from handrail.dialogue.questions import NONE, Question, ReaderError
from handrail.reading.local import spelling
from handrail.reading.local.classifier import EXAMPLE_LIMIT, Classifier, Group, within_limit
from handrail.reading.local.encoder import Encoder, load_encoder
from handrail.reading.local.inverse import SMALL, invert_in_place
from handrail.reading.local.model_files import find_model
from support.reader import local_reader

GROUPS = [Group.of("fruit", ["an apple", "pears"]), Group.of("tool", ["a hammer", "saws"])]


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    files = find_model(None)
    monkeypatch.setenv("HANDRAIL_CACHE", str(tmp_path))
    return load_encoder(*files)


def test_what_was_learned_is_not_learned_again(encoder, monkeypatch):
    first = Classifier(encoder, GROUPS, NONE).read("a plum")
    monkeypatch.delattr(Classifier, "_learn")
    assert Classifier(encoder, GROUPS, NONE).read("a plum") == first


def test_a_changed_example_is_learned(encoder):
    assert Classifier(encoder, GROUPS, NONE).read("zorbex")["tool"] < 0.5
    changed = [GROUPS[0], Group.of("tool", ["a hammer", "zorbex"])]
    assert Classifier(encoder, changed, NONE).read("zorbex")["tool"] > 0.9


def test_a_damaged_cache_is_rebuilt(encoder, tmp_path):
    first = Classifier(encoder, GROUPS, NONE).read("a plum")
    files = list(tmp_path.glob("learned/*"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:100])
    assert Classifier(encoder, GROUPS, NONE).read("a plum") == first


def test_a_cache_that_cannot_be_written_is_done_without(encoder, tmp_path):
    (tmp_path / "learned").write_text("a file in the folder's place")
    assert Classifier(encoder, GROUPS, NONE).read("an apple")["fruit"] > 0.9


def test_a_text_means_the_same_whatever_it_is_read_beside(encoder):
    beside = encoder.embed_examples(["my tent", "a far longer message from someone else entirely"])
    assert np.array_equal(beside[0], Encoder._embed(encoder, "my tent"))


@pytest.mark.parametrize("text", ["an apple?", "zorbex", "saws and more saws", ""])
def test_spelling_scores_a_text_as_it_did_while_learning(text):
    index = spelling.Index([text for group in GROUPS for text in group.texts])
    coefficients = np.random.default_rng(0).normal(size=(4, 3))
    scores = spelling.scores(index.times(coefficients), text)
    assert scores == pytest.approx(index.likeness(text) @ coefficients, abs=1e-6)


def test_a_large_matrix_is_inverted_in_place():
    size = 2 * SMALL + 3
    rows = np.random.default_rng(0).normal(size=(size, size)).astype(np.float32)
    matrix = rows @ rows.T / size + np.eye(size, dtype=np.float32)
    expected = np.linalg.inv(matrix)
    invert_in_place(matrix)
    assert np.allclose(matrix, expected, atol=1e-5)


def test_past_the_limit_only_the_largest_groups_are_thinned():
    large = Group("large", tuple(map(str, range(2 * EXAMPLE_LIMIT))))
    small, thinned = within_limit([GROUPS[0], large])
    assert small == GROUPS[0]
    assert len(set(thinned.texts)) == EXAMPLE_LIMIT - len(small.texts)


async def test_a_written_procedure_is_refused():
    with pytest.raises(ReaderError, match="cannot answer a step question"):
        await local_reader().read(
            [], [Question(kind="step", gate="policy", prompt="", options=(), said=())]
        )
