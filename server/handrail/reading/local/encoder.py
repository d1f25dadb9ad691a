"""Turns a text into a unit vector that stands for its meaning."""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from handrail.dialogue.questions import ReaderError
from handrail.reading.local.cache import Array, cached
from handrail.reading.local.model_files import REMEDY

TOKEN_LIMIT = 128


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        settings = Tokenizer.from_file(str(tokenizer))
        settings.padding, settings.truncation = None, Truncation(TOKEN_LIMIT)
        self._tokenizer = settings.compile()
        self._one_word = len(self._tokenizer.encode("a", encode_special_tokens=True).ids)
        with network.open("rb") as stream:
            self.digest = hashlib.file_digest(stream, "sha256").hexdigest()
        self.embed = lru_cache(maxsize=2048)(self._embed)

    def _embed(self, text: str) -> Array:
        mean = self._run(self._tokenizer.encode(text, encode_special_tokens=True).ids).mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))

    def embed_in_context(self, words: Sequence[str]) -> Array:
        """A unit vector for each word of a text, or zeros for one that the model does not read."""
        each = [self._tokenizer.encode(word, encode_special_tokens=True).ids for word in words]
        tokens = [(at, token) for at, ids in enumerate(each) for token in ids[1:-1]]
        del tokens[TOKEN_LIMIT - 2 :]
        rows = self._run([each[0][0], *(token for _, token in tokens), each[0][-1]])
        sums = np.zeros((len(words), rows.shape[1]), rows.dtype)
        np.add.at(sums, [at for at, _ in tokens], rows[1:-1])
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9))

    def _run(self, tokens: Sequence[int]) -> Array:
        # One text a run: the quantized network's output shifts with whatever shares its batch.
        ids = np.array([tokens], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return np.asarray(self._session.run(None, inputs)[0][0])

    def knows(self, word: str) -> bool:
        return len(self._tokenizer.encode(word, encode_special_tokens=True).ids) == self._one_word

    def embed_examples(self, texts: Sequence[str]) -> Array:
        """A row for each text, kept on disk."""
        return cached(
            [self.digest, texts], lambda: {"rows": np.stack([self.embed(text) for text in texts])}
        )["rows"]


@cache
def load_encoder(network: Path, tokenizer: Path) -> Encoder:
    """One for the whole process, however many stores use it."""
    try:
        return Encoder(network, tokenizer)
    except Exception as error:
        raise ReaderError(
            f"The local reader's model in {tokenizer.parent} could not be loaded "
            f"({type(error).__name__}). Delete it and start again, or {REMEDY}"
        ) from error
