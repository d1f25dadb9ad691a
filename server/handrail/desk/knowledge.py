"""A store's articles as one version's settings let the agent and staff search them."""

import time
from dataclasses import dataclass
from urllib.parse import quote

from handrail.desk.settings import StoreSettings
from handrail.dialogue.desk_events.articles import Found, Searched
from handrail.reading.articles.article import Article, Base, Passage
from handrail.reading.articles.library import Library
from handrail.service.links import ARTICLE_PAGES, within


@dataclass(frozen=True)
class Knowledge:
    store: str
    settings: StoreSettings
    library: Library

    @property
    def bases(self) -> tuple[Base, ...]:
        every: tuple[Base, ...] = ("folder", "uploads")
        return tuple(base for base in every if getattr(self.settings.knowledge, base))

    @property
    def has_articles(self) -> bool:
        return self.library.has(self.bases)

    async def search(self, question: str, most: int | None = None) -> Searched:
        """Raises `ReaderError` if the model cannot be loaded."""
        began, settings = time.perf_counter(), self.settings.knowledge
        best = []
        if self.has_articles:
            best = await self.library.search(question, self.bases, most or settings.top_k)
        return Searched(
            best=tuple(self._found(*each) for each in best),
            minimum=settings.minimum_score,
            milliseconds=round((time.perf_counter() - began) * 1000, 2),
        )

    def page_of(self, article: Article) -> str:
        return f"{ARTICLE_PAGES}{quote(self.store)}/{quote(article.name)}"

    def _found(self, score: float, article: Article, passage: Passage, likeness: float) -> Found:
        allowed = within(article.address, self.settings.widget.link_hosts)
        return Found(
            id=f"{article.name}#{passage.anchor}",
            title=article.title,
            heading=passage.heading,
            text=passage.text,
            link=article.address if allowed else f"{self.page_of(article)}#{quote(passage.anchor)}",
            score=score,
            likeness=likeness,
        )
