"""A file that went through a spreadsheet gives the same orders, or names the line and the cause."""

import pytest

from support.exports import as_csv, printed, run_import, shopify_item, shopify_order, woo_order

ROWS = [
    shopify_order(item="Théière", price="1200.00", subtotal="1225.00", total="1225.00"),
    shopify_item(item="Cup, blue", price="12.50", quantity="2"),
    shopify_order(name="#2002", created_at="2025-03-25 18:00:00"),
]
CLEAN = as_csv(ROWS)
EVA = {"email": "eva@example.com", "currency": "USD"}
ORDERS = [
    {"number": "#2001", **EVA, "total": "1225.00", "created": "2025-03-04T10:30:00"}
    | {
        "items": [
            {"name": "Théière", "quantity": 1, "price": "1200.00"},
            {"name": "Cup, blue", "quantity": 2, "price": "12.50"},
        ]
    },
    {"number": "#2002", **EVA, "total": "40.00", "created": "2025-03-25T18:00:00"}
    | {"items": [{"name": "Kettle", "quantity": 1, "price": "40.00"}]},
]


def respelled(changes, separator=","):
    return as_csv([{k: changes.get(v, v) for k, v in row.items()} for row in ROWS], separator)


def dated(first, second):
    return respelled({"2025-03-04 10:30:00": first, "2025-03-25 18:00:00": second})


SAME = {
    "clean": CLEAN,
    "tabs in utf-16": as_csv(ROWS, "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "title and gaps": "\ufeffMarch orders\n\n" + CLEAN.replace("\n", "\n,,\n"),
    "header case": CLEAN.replace("Lineitem Name", " LINEITEM NAME "),
    "sorted apart": as_csv([ROWS[0], ROWS[2], ROWS[1]]),
    "pasted twice": CLEAN + CLEAN,
    "no hash": CLEAN.replace("#", ""),
    "number as an amount": respelled({"#2001": "2,001", "#2002": "2002.0", "2": "2.00"}),
    "decimal commas": respelled(
        {"1200.00": "1.200", "1225.00": "1 225,00 €", "12.50": "12,5", "40.00": "40"}, ";"
    ),
    "signs": respelled({"1200.00": "$1,200", "1225.00": "USD 1,225.00", "12.50": "1.250E+01"}),
    "month first": dated("3/4/25 10:30", "3/25/25 6:00 PM"),
    "day first": dated("04.03.2025 10:30", "25.03.2025 18:00"),
    "month names": dated("4-Mar-2025 10:30", "March 25, 2025 6:00 pm"),
    "serial dates": dated("45720.4375", "45741,75"),
}
REFUSED = {
    "line 2: its Created at is 3/4/2025, and no date": dated("3/4/2025", "3/5/2025"),
    "line 2: its Created at is 'March 2025', not a date": dated("March 2025", "2025-03-25"),
    "line 4: its Created at is '2/30/2025', not a date": dated("2/3/2025", "2/30/2025"),
    "line 4: its Name is 2.002E+11, so": respelled({"#2002": "2.002E+11"}),
    "line 2: its Total is 1.23E+03, which may": respelled({"1225.00": "1.23E+03"}),
    "line 3: its Lineitem price is '12.5.0', not": respelled({"12.50": "12.5.0"}),
    "line 3: a quantity is '2.5'": respelled({"2": "2.5"}),
    "may be for decimals or thousands": respelled({"1200.00": "1,200", "12.50": "12,50"}),
    "line 2: the items of order #2001 make 1200.00": as_csv([ROWS[0], ROWS[2]]),
    "line 2: order #2001 has no Currency. Put back": as_csv(ROWS[1:]),
    "line 4: the Total of order #2002 differs on line 5": as_csv([*ROWS, ROWS[2] | {"Total": "9"}]),
    "line 1 is like a Shopify header, but has no Email": CLEAN.replace("Email", "Mail"),
    "line 2: its line_item_1 has no total": as_csv([woo_order("name:Cup|quantity:1")]),
    "a workbook": b"PK\x03\x04\x14\x00\x00\x00",
}


@pytest.mark.parametrize("name", SAME)
def test_it_gives_the_same_orders(tmp_path, name):
    assert printed(tmp_path, SAME[name]) == ORDERS


@pytest.mark.parametrize("message", REFUSED)
def test_or_it_names_the_line_and_the_cause(tmp_path, message):
    result = run_import(tmp_path, REFUSED[message], "--dry-run", "--json")
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


@pytest.mark.parametrize(("order", "day"), [("day-first", "04-03"), ("month-first", "03-04")])
def test_the_flag_that_the_message_names_settles_the_dates(tmp_path, order, day):
    content = dated("3/4/2025", "3/5/2025")
    assert f"--dates {order}" in run_import(tmp_path, content, "--dry-run").stderr
    assert printed(tmp_path, content, "--dates", order)[0]["created"].startswith(f"2025-{day}")


@pytest.mark.parametrize(("name", "encoding"), [("咯姑讳赣", "utf-8"), ("Théière", "cp1252")])
def test_an_encoding_that_shows_only_late_in_a_big_file(tmp_path, name, encoding):
    rows = [shopify_order(name=f"#{n}", notes="x" * 100_000) for n in range(11)]
    content = as_csv([*rows, shopify_order(item=name)]).encode(encoding)
    assert printed(tmp_path, content)[-1]["items"][0]["name"] == name
