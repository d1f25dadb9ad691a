"""A store's articles, from its folder and from uploads. All its versions share one library."""

import asyncio
import logging
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.reading.articles.article import (
    MOST_BYTES,
    Article,
    BadArticle,
    Base,
    Match,
    name_of,
)
from handrail.service.problems import Problem

if TYPE_CHECKING:
    from handrail.reading.articles.index import Index

log = logging.getLogger(__name__)
# Threads of their own, so that no search waits for indexing and no reading for either.
INDEXING = ThreadPoolExecutor(1, "article-index")
_SEARCHING = ThreadPoolExecutor(2, "article-search")


class Library:
    def __init__(self, folder: Path, model_folder: Path | None = None) -> None:
        self._folder, self._model_folder = folder, model_folder
        self.uploads: tuple[Article, ...] = ()
        self._index: Index | None = None
        self._indexing = threading.Lock()

    @cached_property
    def _files(self) -> list[Path]:
        return [
            file
            for file in sorted(self._folder.rglob("*"))
            if file.is_file() and "/." not in f"/{file.relative_to(self._folder).as_posix()}"
        ]

    @cached_property
    def folder(self) -> tuple[dict[str, Article], list[Problem]]:
        """Its articles by name, and the files that had to be left out."""
        articles: dict[str, Article] = {}
        problems = []
        for file in self._files:
            name = file.relative_to(self._folder).as_posix()
            try:
                with file.open("rb") as stream:
                    article = parsed(name, stream.read(MOST_BYTES + 1), "folder")
                if articles.setdefault(name_of(name), article) is not article:
                    raise BadArticle("Another file has the same name. Rename one.")
            except (BadArticle, OSError) as error:
                problems.append(Problem(str(file), "this article is left out", str(error)))
        return articles, problems

    def has(self, bases: Iterable[Base]) -> bool:
        return any(self._files if base == "folder" else self.uploads for base in bases)

    @property
    def articles(self) -> tuple[Article, ...]:
        return (*self.folder[0].values(), *self.uploads)

    def prepare(self) -> "Index":
        """Slow the first time. Raises `ReaderError`."""
        if self._index is None:
            with self._indexing:
                if self._index is None:
                    for problem in self.folder[1]:
                        log.warning("%s", problem)
                    self._index = self._index_of(self.articles)
        return self._index

    def take_uploads(self, uploads: tuple[Article, ...]) -> None:
        """Slow. Searches use the old index until the new one is whole. Raises `ReaderError`."""
        with self._indexing:
            self._index = self._index_of((*self.folder[0].values(), *uploads))
            self.uploads = uploads

    async def search(self, question: str, bases: tuple[Base, ...], most: int) -> list[Match]:
        """The best first."""
        return await asyncio.get_running_loop().run_in_executor(
            _SEARCHING, lambda: self.prepare().search(question, bases, most)
        )

    def _index_of(self, articles: tuple[Article, ...]) -> "Index":
        from handrail.reading.articles.index import index_of

        return index_of(articles, self._model_folder)


@lru_cache(maxsize=64)
def parsed(file: str, content: bytes, base: Base) -> Article:
    """Raises `BadArticle`. A store without articles never loads the parsers."""
    from handrail.reading.articles.parsing import parse

    return parse(file, content, base)
