import pytest

from handrail.measuring.cases import read_cases
from handrail.service.problems import DefinitionError

CLEAN = 'text,label\n"Hi, where’s my café order?",track\n"a ""big""; one",refund\nhello,\n'  # noqa: RUF001
ROWS = [("Hi, where\u2019s my café order?", "track"), ('a "big"; one', "refund"), ("hello", "none")]
SEMICOLONS = CLEAN.replace('",', '";').replace("t,l", "t;l").replace("o,\n", "o;\n")
SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": SEMICOLONS.encode(),
    "unicode text": CLEAN.replace('",', '"\t')
    .replace(",l", "\tl")
    .replace("o,", "o")
    .encode("utf-16"),
    "header case": CLEAN.replace("text,label", " Text , LABEL").encode(),
    "label case": CLEAN.replace("track", " Track ").encode(),
    "pasted": CLEAN.replace("é ", "e\u0301\xa0").encode(),
    "title and gaps": ("Our cases, June\n,\n" + CLEAN.replace("\nhello", "\n,\n\nhello")).encode(),
    "more columns": "".join(f"id,{line},x\n" for line in CLEAN.splitlines()).encode(),
    "json": (
        '{"Text": "Hi, where\\u2019s my café order?", "label": "TRACK", "id": 1}\r\n\r\n'
        '{"text": "a \\"big\\"; one", "label": "refund"}\r\n{"text": "hello", "label": null}'
    ).encode("utf-16"),
}


def read(tmp_path, content, name="cases.csv"):
    (tmp_path / name).write_bytes(content)
    return [(case.text, case.label) for case in read_cases(tmp_path / name)]


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, way):
    assert read(tmp_path, SAVED[way]) == ROWS


def test_every_bad_row_is_reported_by_its_line(tmp_path):
    rows = b'Title\ntext,label\n"two\nlines",a\n,b\nwell, no,c\nfine,d\n"open,e\nlost,f\n'
    with pytest.raises(DefinitionError) as raised:
        read(tmp_path, rows)
    assert [(each.place.split(", ")[-1], each.what) for each in raised.value.problems] == [
        ("line 5", "its text is empty"),
        ("line 6", "it has 3 cells, and the header 2"),
        ("line 8", "its quotes do not pair up"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'\n{"text": "a", "label": "b"}\n{"text": ', "line 3: it is not valid JSON"),
        ("a.jsonl", b'{"text": "a"}', "line 1: it has no 'label'"),
        ("a.jsonl", b'{"text": ["a"], "label": "b"}', "line 1: its text is"),
        ("a.jsonl", b"[1]", "line 1: it is not an object"),
        ("a.json", b'[\n {"text": "a", "label": "b"}\n]', "it is one JSON array"),
        ("a.jsonl", b"", "it has no rows"),
        ("a.csv", b"message,intent\nhi,a\n", "no header names the columns text and label"),
        ("a.csv", b"text,label,Label\nhi,a,b\n", "two 'label' columns"),
        ("a.xlsx", b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x81", "it is not text"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, name, content, message):
    with pytest.raises(DefinitionError, match=message):
        read(tmp_path, content, name)
