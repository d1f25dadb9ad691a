"""Turns a Markdown, HTML or text file into an article. No markup survives, only its words."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

import yaml
from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag, UnicodeDammit
from bs4.element import NavigableString
from markdown_it import MarkdownIt

from handrail.reading.articles.article import (
    MOST_BYTES,
    SUFFIXES,
    Article,
    BadArticle,
    Base,
    Passage,
    name_of,
    slug,
)

PASSAGE_LENGTH = 600
"""Characters: about what the model reads of a text, and what fits on a phone."""
HEADING_LENGTH = 150
MOST_PASSAGES = 300
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.{0,4000}?)\n---[ \t]*\n", re.DOTALL)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt"}
_BLOCKS = {"p", "div", "section", "ul", "ol", "table", "blockquote", "pre", "dd", "details"}
_FURNITURE = {"head", "title", "script", "style", "template", "noscript", "svg", "nav", "footer"}

Block = tuple[str, str]
"""A heading's tag, or "p", and its text."""


def parse(file: str, content: bytes, base: Base) -> Article:
    """Raises `BadArticle`."""
    suffix = PurePath(file).suffix.lower()
    if suffix not in SUFFIXES:
        raise BadArticle("It is not Markdown, HTML or text. Save it as .md, .html or .txt.")
    if not name_of(file):
        raise BadArticle("Its name has no letters or digits. Rename it.")
    if len(content) > MOST_BYTES:
        raise BadArticle(f"It is over {MOST_BYTES // 10**6} MB. Split it, or take out pictures.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if re.search(r"[\x00-\x08]|\A(%PDF-|\{\\rtf)", text):
        raise BadArticle("It is not text. Save it as UTF-8.")
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
    try:
        about, text = _front_matter(text)
        if suffix == ".txt":
            blocks = list(_text_blocks(text))
        else:
            markdown = MarkdownIt("commonmark").enable("table")
            blocks = _html_blocks(text if "htm" in suffix else markdown.render(text), about)
    except (RecursionError, ParserRejectedMarkup):
        raise BadArticle("Its markup is broken or nested too deeply. Save it as text.") from None
    first = next((text for tag, text in blocks if tag == "h1"), "")
    title = (about.get("title") or first or about.get("tab") or PurePath(file).stem).strip()
    passages = tuple(_passages([block for block in blocks if block != ("h1", title)]))
    if not passages:
        raise BadArticle("It has no text to quote. Add some under its headings.")
    if len(passages) > MOST_PASSAGES:
        raise BadArticle(f"It makes over {MOST_PASSAGES} passages. Split it.")
    return Article(name_of(file), base, title[:HEADING_LENGTH], about.get("url", ""), passages)


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        table = yaml.load(match[1], yaml.BaseLoader)
    except yaml.YAMLError:
        table = None
    if not isinstance(table, dict):
        raise BadArticle('Its front matter is not YAML. Write lines like title: "Returns".')
    about = {key.lower(): value for key, value in table.items() if isinstance(value, str)}
    return about, text[match.end() :]


def _text_blocks(text: str) -> Iterator[Block]:
    """A short line that opens a paragraph is a heading if it is alone, or a question."""
    for number, paragraph in enumerate(re.split(r"\n\s*\n", text.strip())):
        first, _, rest = (part.strip() for part in paragraph.strip().partition("\n"))
        if len(first) <= 80 and (first.endswith("?") or not (rest or first.endswith((".", "!")))):
            yield "h2" if number or first.endswith("?") else "h1", _tidy(first)
            paragraph = rest
        yield "p", _tidy(re.sub(r"\n(?!\s*([-*\u2022]|\d+\.) )", " ", paragraph))


def _html_blocks(html: str, about: dict[str, str]) -> list[Block]:
    soup = BeautifulSoup(f"{html}<p></p>", "html.parser")
    if canonical := soup.select_one("link[rel=canonical][href]"):
        about.setdefault("url", str(canonical["href"]).strip())
    about["tab"] = _tidy(soup.title.get_text()) if soup.title else ""
    marked = "".join(_marked(soup.main or soup))
    blocks = (part.rpartition("\1") for part in marked.split("\0"))
    return [(tag or "p", _tidy(text)) for tag, _, text in blocks if text.strip()]


def _marked(parent: Tag) -> Iterator[str]:
    """Its text, with \\0 between blocks, and \\1 after the tag of a heading."""
    for node in parent.children:
        if type(node) is NavigableString:
            yield re.sub(r"[\s\0\1]+", " ", node)
        elif not isinstance(node, Tag) or node.name in _FURNITURE or node.has_attr("hidden"):
            continue
        elif node.name in _HEADINGS:
            yield f"\0{node.name}\1{_inline(node)}\0"
        elif node.name == "li":
            number = parent.name == "ol" and len(node.find_previous_siblings("li", limit=99)) + 1
            marker = f"{number}." if number else "\u2022"
            yield f"\n{marker} {_inline(node)}"
        elif node.name == "tr":
            yield "\n" + " | ".join(map(_inline, node.find_all(["th", "td"], recursive=False)))
        else:
            edge = "\0" if node.name in _BLOCKS else "\n" if node.name == "br" else ""
            yield from (edge, *_marked(node), edge)


def _inline(node: Tag) -> str:
    return re.sub("\0(\\w+\1)?", " ", "".join(_marked(node))).strip()


def _tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def _passages(blocks: list[Block]) -> Iterator[Passage]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for tag, text in blocks:
        if tag != "p":
            sections.append((text[:HEADING_LENGTH], []))
        elif text:
            sections[-1][1].append(text)
    used: Counter[str] = Counter()
    for heading, paragraphs in sections:
        for text in _packed(paragraphs):
            used[anchor := slug(heading) or "top"] += 1
            yield Passage(heading, text, anchor + (f"_{used[anchor]}" if used[anchor] > 1 else ""))


def _packed(paragraphs: list[str]) -> Iterator[str]:
    """Paragraphs stay together while they fit. A longer one is cut between sentences."""
    passage = ""
    for paragraph in (f"{each}\n" for each in paragraphs):
        too_long = len(paragraph) > PASSAGE_LENGTH
        for part in re.split(r"(?<=[.!?] )|(?<=\n)", paragraph) if too_long else [paragraph]:
            for piece in textwrap.wrap(
                part, PASSAGE_LENGTH, replace_whitespace=False, drop_whitespace=False
            ):
                if len(passage + piece) > PASSAGE_LENGTH and passage.strip():
                    yield passage.strip()
                    passage = ""
                passage += piece
    if passage.strip():
        yield passage.strip()
