"""Products and returns in the stand-in for Shopify."""

import re

from support.shopify_orders import connection, gid

_TERM = r'(\w+)\*|"((?:[^"\\]|\\.)*)"'
_SEARCH = re.compile(
    rf"status:active AND published_status:published( AND \((?:{_TERM})(?: OR (?:{_TERM}))*\))?"
)


def product_like(product):
    variants = [
        {"title": each.name or "Default Title", "price": str(each.price)}
        | {"availableForSale": each.in_stock}
        for each in product.variants
    ]
    return {
        "id": gid("Product"),
        "title": product.name,
        "description": product.about,
        "status": "ACTIVE",
        "publishedAt": "2026-01-05T12:00:00Z",
        "tags": [],
        "hasOnlyDefaultVariant": not product.variants[0].name,
        "variantsCount": {"count": len(variants)},
        "variants": connection(variants),
    }


def search_products(products, query):
    """It leaves drafts in, as Shopify would if it stopped knowing a filter."""
    asked = _SEARCH.fullmatch(query)
    assert asked, f"text escaped its quotes: {query}"
    terms = [
        rf"\b{prefix}" if prefix else rf"\b{re.escape(phrase)}\b"
        for prefix, phrase in re.findall(_TERM, asked[1] or "")
    ]
    pattern = re.compile("|".join(terms), re.IGNORECASE)
    return [each for each in products if pattern.search(f"{each['title']} {each['description']}")]


def returnable(order):
    def lines(parcel):
        left = (each for each in parcel["packed"] if each["returnable"])
        return connection([{"quantity": e["returnable"], "fulfillmentLineItem": e} for e in left])

    return [{"returnableFulfillmentLineItems": lines(each)} for each in order.fulfillments]


def open_return(order, lines):
    """A line's `refundableQuantity` stays, as Shopify documents."""
    packed = {each["id"]: each for parcel in order.fulfillments for each in parcel["packed"]}
    for line in lines:
        source = packed[line["fulfillmentLineItemId"]]
        assert 0 < line["quantity"] <= source["returnable"] and len(line["returnReasonNote"]) <= 255
        source["returnable"] -= line["quantity"]
    typed = [line | {"__typename": "ReturnLineItem"} for line in lines]
    made = {"id": gid("Return"), "status": "OPEN", "returnLineItems": connection(typed)}
    order.opened.append(made)
    return {"return": made, "userErrors": []}


def close_return(orders, id):
    (found,) = (each for order in orders for each in order.opened if each["id"] == id)
    if found["status"] != "OPEN":
        return {"userErrors": [{"message": "Return status is invalid"}]}
    found["status"] = "CLOSED"
    return {"userErrors": []}
