import pytest

from handrail.reading.articles.article import BadArticle
from handrail.reading.articles.library import Library
from handrail.reading.articles.parsing import PASSAGE_LENGTH, parse

FILES = {
    "a.md": "# Café\n\n## Is it free?\n\nYes, **always**\nfree.\n\n<script>x()</script>\n",
    "a.HTML": "<title>Tab</title><nav>Menu</nav><h1>Café</h1><h2>Is it free?</h2>"
    "<!-- no --><div>Yes, <b>always</b>\n free.</div><footer>Legal</footer>",
    "a.txt": "Café\n\nIs it free?\nYes, always\nfree.\n",
}


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_format_gives_the_same_passage_however_it_is_saved(file, encoding):
    article = parse(file, FILES[file].replace("\n", "\r\n").encode(encoding), "folder")
    (passage,) = article.passages
    assert (article.name, article.title) == ("a", "Café")
    assert (passage.heading, passage.text) == ("Is it free?", "Yes, always free.")


def test_lists_and_tables_keep_their_lines():
    text = b"1. Pack\n2. Post\n\n| Size | Chest |\n|-|-|\n| S | 35 |\n"
    (passage,) = parse("a.md", text, "folder").passages
    assert passage.text == "1. Pack\n2. Post\nSize | Chest\nS | 35"


def test_a_long_section_is_cut_between_sentences_and_loses_nothing():
    text = " ".join(f"This is sentence {number}." for number in range(100))
    passages = parse("a.md", text.encode(), "folder").passages
    assert " ".join(each.text for each in passages) == text
    assert all(len(each.text) <= PASSAGE_LENGTH and each.text[-1] == "." for each in passages)
    assert len({each.anchor for each in passages}) == len(passages)


@pytest.mark.parametrize(
    ("file", "content", "why"),
    [
        ("a.pdf", b"%PDF-1.7", "not Markdown, HTML or text"),
        ("a.txt", b"PK\3\4\0\0", "not text"),
        ("a.md", b"# Only a title", "no text to quote"),
        ("a.md", b"x" * 1_000_001, "over 1 MB"),
        ("a.md", b"## A\nb\n" * 301, "over 300 passages"),
        ("a.md", b"---\ntitle: [\n---\nText.", "front matter"),
        ("a.html", b"<div>" * 2000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(file, content, why):
    with pytest.raises(BadArticle, match=why):
        parse(file, content, "uploads")


def test_a_bad_file_in_the_folder_leaves_the_others_in(tmp_path):
    for name in ("good.md", "good.txt", "photo.png", ".DS_Store"):
        (tmp_path / name).write_text("Some words.")
    articles, problems = Library(tmp_path).folder
    assert list(articles) == ["good"] and len(problems) == 2
