"""A customer's data as one ZIP file that they can read."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlmodel import Session, select

from handrail.desk.customer_view import shown, transcript_text
from handrail.desk.holdings import Holding
from handrail.desk.order_copies import Copies
from handrail.desk.stores import Store
from handrail.dialogue.desk_events.visitors import ContextSet, Rated
from handrail.dialogue.desk_events.waiting import EmailLeft
from handrail.service.links import in_full
from handrail.service.returns import Return
from handrail.storage import returns
from handrail.storage.memory import KeptDetail
from handrail.storage.visits import Photo

ABOUT = """\
Your support chats

There is a folder for each chat, named for the day that it began.

  chat.txt        the chat as you saw it
  details.txt     anything else that you, or the shop's pages, told us in that chat
  remembered.txt  what we keep from it, so that you need not repeat it
  returns.txt     the returns opened in it, and where each stands
  photo-N.jpg     its photos, in order

A file named orders-SHOP.txt has the copies of your orders that the support desk holds.
"""


def archive(
    session: Session,
    holdings: Sequence[Holding],
    copies: Sequence[Copies],
    stores: Mapping[str, Store],
    public_url: str,
) -> bytes:
    with BytesIO() as buffer:
        with ZipFile(buffer, "w", ZIP_DEFLATED) as zipped:
            zipped.writestr("README.txt", ABOUT)
            for each in copies:
                zipped.writestr(f"orders-{each.store.id}.txt", each.as_text())
            for holding in holdings:
                row = holding.row
                folder = f"{row.created:%Y-%m-%d}-{row.store}-{row.id[:8]}"
                for name, content in _files(session, holding, stores[row.store], public_url):
                    zipped.writestr(f"{folder}/{name}", content)
        return buffer.getvalue()


def _files(
    session: Session, holding: Holding, store: Store, public_url: str
) -> Iterator[tuple[str, str | bytes]]:
    entries = holding.entries
    chat = in_full(transcript_text(entries, store), public_url)
    yield "chat.txt", f"Your chat with {store.settings.name}\n\n{chat}"
    if details := "".join(f"{line}\n" for line in _details(holding)):
        yield "details.txt", details
    if kept := session.exec(select(KeptDetail).filter_by(conversation=holding.row.id)).all():
        yield "remembered.txt", "".join(f"{each.slot}: {each.label}\n" for each in kept)
    if opened := returns.of_conversation(session, holding.row.id):
        yield "returns.txt", "".join(_return(row.value, store) for row in opened)
    photos = [part.photo for part in shown((x.seq, x.event) for x in entries) if part.photo]
    for number, photo in enumerate(photos, 1):
        if stored := session.get(Photo, photo.id):
            yield f"photo-{number}.jpg", stored.jpeg


def _return(each: Return, store: Store) -> str:
    goods = f"{each.quantity} x {each.item} of order {each.order}"
    pays = f"{each.kind} of {each.amount.format(store.settings.locale)}"
    now = f"{each.state} {each.settled_on or ''}".strip()
    return (
        f"{each.reference}, opened {each.opened_on}: {goods}, {pays}, {now}. {each.why}".strip()
        + "\n"
    )


def _details(holding: Holding) -> Iterator[str]:
    """Only what came from the customer's own browser, which the chat does not show again."""
    for entry in holding.entries:
        match entry.event:
            case EmailLeft(email=email):
                yield f"Address for replies: {email}"
            case Rated(score=score, comment=comment):
                yield f"Rating: {score} of 5. {comment}".strip()
            case ContextSet(values=values):
                yield from (f"From the shop's page, {name}: {x}" for name, x in values.items())
