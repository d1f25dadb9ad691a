"""Made-up exports of orders, and the command that imports them."""

import csv
import io
import json
from datetime import UTC

from click.testing import CliRunner

from handrail.cli import main
from handrail.importing.export import Export


def as_csv(rows, separator=","):
    out = io.StringIO()
    header = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(out, header, delimiter=separator, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _headed(cells):
    return {name.replace("_", " ").title(): cell for name, cell in cells.items()}


def shopify_item(name="#2001", item="Kettle", price="40.00", quantity="1", **more):
    cells = {"lineitem_name": item, "lineitem_price": price, "lineitem_quantity": quantity}
    return _headed({"name": name, **cells, **more})


def shopify_order(**changes):
    """An order's first row."""
    usual = {
        "email": "Eva@example.com",
        "financial_status": "paid",
        "fulfillment_status": "fulfilled",
        "created_at": "2025-03-04 10:30:00",
        "currency": "USD",
        "total": "40.00",
    }
    return shopify_item(**usual | changes)


def woo_order(*items, **changes):
    usual = {
        "order_number": "55",
        "order_date": "2025-03-04 10:30:00",
        "status": "completed",
        "order_total": "40.00",
        "order_currency": "USD",
        "billing_email": "eva@example.com",
    }
    return usual | changes | {f"line_item_{n}": item for n, item in enumerate(items, 1)}


def saved(folder, content):
    content = as_csv(content) if isinstance(content, list) else content
    file = folder / "orders.csv"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def run_import(folder, content, *options):
    return CliRunner().invoke(
        main, ["import-orders", *map(str, [saved(folder, content), *options])]
    )


def printed(folder, content, *options):
    result = run_import(folder, content, "--dry-run", "--json", *options)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def orders_in(folder, rows, zone=UTC):
    export = Export(saved(folder, rows), currency="USD")
    export.gather()
    return [sale.order(zone) for sale in export.sales()]
