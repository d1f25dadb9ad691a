"""Says which language a text is in, without holding py3langid's tables in memory.

Its own loader takes 2 s, and 200 MB at the peak. Here they are unpacked once, and mapped.
"""

import logging
import lzma
import mmap
import shutil
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from zipfile import ZipFile

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

from handrail.reading.local.cache import cache_folder

log = logging.getLogger(__name__)
_TABLES = ("ptc", "pc", "classes", "nextmove", "out_feat", "nextmove_row")
_UNUSABLE = (OSError, ValueError, EOFError)


class Identifier:
    def __init__(self) -> None:
        self._maps: list[mmap.mmap] = []
        folder = cache_folder() / "learned" / f"py3langid-{version('py3langid')}"
        with suppress(*_UNUSABLE):
            self._model = self._map(folder)
            return
        try:
            _unpack(folder)
            self._model = self._map(folder)
        except _UNUSABLE as error:
            log.info("The tables of languages were not cached: %s", error)
            self._model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def rank(self, text: str) -> list[tuple[str, float]]:
        """Each language with its probability, the likeliest first."""
        ranking: list[tuple[str, float]] = self._model.rank(text)
        for each in self._maps:
            # Each text touches other pages, which would add up to the whole 65 MB.
            each.madvise(mmap.MADV_DONTNEED)
        return ranking

    def _map(self, folder: Path) -> LanguageIdentifier:
        tables = [np.load(folder / f"{name}.npy", mmap_mode="r") for name in _TABLES]
        self._maps = [table.base for table in tables]
        likelihoods, priors, languages, moves, features, rows = map(np.asarray, tables)
        return LanguageIdentifier(
            likelihoods,
            priors,
            languages.tolist(),
            moves.data,
            features.data,
            norm_probs=True,
            tk_row=rows.data,
        )


load_identifier = cache(Identifier)


def _unpack(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as drafts, TemporaryFile(dir=folder) as archive:
        with lzma.open(MODEL_DIR / MODEL_FILE) as packed:
            shutil.copyfileobj(packed, archive)
        ZipFile(archive).extractall(drafts)
        # Never written in place, where another process may have them mapped.
        for draft in Path(drafts).iterdir():
            draft.replace(folder / draft.name)
