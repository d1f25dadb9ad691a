"""What `handrail doctor` tries. None of it changes anything."""

import asyncio
from collections.abc import Iterator
from urllib.parse import urlsplit

from handrail.desk.destinations import is_made_up
from handrail.desk.stores import Store, innermost_readers
from handrail.dialogue.agent import fixed_questions
from handrail.dialogue.patterns import find
from handrail.dialogue.questions import ReaderError, can_answer
from handrail.dialogue.stock import stock_question
from handrail.reading.recorded import RecordedReader
from handrail.running.turns import read
from handrail.service.alerts import DeliveryError
from handrail.service.links import within
from handrail.service.shop import BackEndError, Finding, Orders, Payments, SelfCheck, SignInPage

SECONDS = 90


async def back_ends(store: Store) -> list[Finding]:
    findings: list[Finding] = []
    for back_end in store.back_ends:
        if isinstance(back_end, SelfCheck):
            try:
                findings += await asyncio.wait_for(back_end.check(), SECONDS)
            except Exception as error:
                plugin = type(back_end).__module__.partition(".")[0]
                findings.append(Finding(f"{plugin} finishes its check", _cause(error)))
    pays = any(isinstance(each, Payments) for each in store.back_ends)
    if "refunds" in store.settings.plugins and not pays:
        fix = "No back end moves money, so each refund becomes a task for staff."
        findings.append(Finding("The agent cannot pay refunds", fix, optional=True))
    return findings


async def look_up(store: Store, number: str, email: str) -> list[Finding]:
    """As a chat would: by what the store's pattern makes of the number."""
    what = f"Order {number} is found"
    shops = [each for each in store.back_ends if isinstance(each, Orders)]
    slot = store.service.slots.get("order_id")
    if not (shops and slot and slot.pattern):
        return [Finding(what, "Name [plugins.orders], and a back end that holds orders.")]
    values = find(slot.pattern, number, store.settings.locale)
    if len(values) != 1:
        fix = f"A customer could not give it: it does not fit order_pattern, '{slot.pattern}'."
        return [Finding(what, f"{fix} Change that in [plugins.orders].")]
    try:
        order = await asyncio.wait_for(shops[-1].find_order(values[0].value, email), SECONDS)
    except Exception as error:
        return [Finding(what, _cause(error))]
    if order is None:
        fix = f"The back end has no order {values[0].value} for {email}. Check both."
        return [Finding(what, fix)]
    total = order.total.format(store.settings.locale)
    findings = [Finding(f"{what}: {order.state}, {total}")]
    if order.total.currency != store.settings.currency:
        fix = f"It is in {order.total.currency}, so staff would have to approve its refunds."
        findings.append(Finding("It is not in the store's currency", fix, optional=True))
    if order.tracking_link:
        findings.append(_linkable(store, "its tracking page", order.tracking_link))
    return findings


async def mail(store: Store) -> list[Finding]:
    if server := store.mail_server:
        what = f"Codes can be mailed through {server.host}"
        try:
            await server.check()
        except DeliveryError as error:
            return [Finding(what, str(error))]
        return [Finding(what)]
    if store.settings.email.host:
        return []  # The store's warnings say why it has no server.
    if is_made_up(store.back_ends):
        return [Finding("Codes are kept in the made-up shop's mailbox, at /admin/deliveries")]
    guarded = [
        name
        for name, tool in store.service.tools.items()
        if tool.identity == "verified" and not tool.staff_only
    ]
    who = "only logged-in customers" if store.token_secret else "no customer"
    fix = "Add a mail server in [email]."
    if guarded:
        fix += f" Until then, {who} can use {', '.join(guarded)}."
    if not store.token_secret and any(store.service.tools[name].pays for name in guarded):
        fix += (
            " So every refund goes to staff. A token from your shop, in [identity], also proves"
            " who a customer is. To refund without proof, set verify_payouts = false in [trust]."
        )
    # A store that wants proof even for a look-up is of no use without a way to give it.
    stuck = "look-up-order" in guarded and not store.token_secret
    return [Finding("Codes cannot be mailed", fix, optional=not stuck)]


async def widget(store: Store) -> list[Finding]:
    if origins := store.settings.widget.origins:
        findings = [Finding(f"The chat may appear on {', '.join(origins)}")]
    else:
        fix = 'Add your site under [widget], as in origins = ["https://www.example.com"].'
        findings = [Finding("No site may show the chat", fix, optional=is_made_up(store.back_ends))]
    for shop in [each for each in store.back_ends if isinstance(each, SignInPage)][-1:]:
        try:
            page = await asyncio.wait_for(shop.sign_in_page(), SECONDS)
            findings.append(_linkable(store, "the sign-in page", page))
        except Exception as error:
            findings.append(Finding("The sign-in page is not known", _cause(error), optional=True))
    return findings


def readers(store: Store) -> Iterator[Finding]:
    """Each is asked directly, since a cascade would hide a key that fails."""
    question = stock_question("confirm", "Yes, go ahead")
    for name, reader in innermost_readers(store).items():
        if isinstance(reader, RecordedReader):
            continue
        fix = ""
        try:
            reader.prepare(fixed_questions(store.service))
            if can_answer(reader, question.kind):
                asyncio.run(read(reader, (), [question], store.service.gates))
        except Exception as error:
            fix = _cause(error)
        yield Finding(f"The {name} reader answers", fix)


def _linkable(store: Store, what: str, address: str) -> Finding:
    if within(address, store.settings.widget.link_hosts):
        return Finding(f"The chat may link to {what}")
    fix = f'Add "{urlsplit(address).hostname}" to link_hosts under [widget].'
    return Finding(f"The chat may not link to {what}", fix, optional=True)


def _cause(error: Exception) -> str:
    if isinstance(error, BackEndError | ReaderError):
        return str(error)
    if isinstance(error, TimeoutError):
        return "It ran out of time."
    return f"It failed with {error!r}. Tell the plugin's author."
