"""Takes returns, for a refund or for store credit. It needs the orders plugin."""

from handrail import Orders, Payments, Provider, Returns, Service, Setup, hookimpl
from handrail_refunds import exclusions, gestures, opening, procedure, settling_words, status, till
from handrail_refunds.payouts import Payouts
from handrail_refunds.policy import Policy
from handrail_refunds.settling import Settling


def build(setup: Setup[Policy]) -> Service:
    policy = setup.settings
    shop_till = till.Till(setup.back_end(Orders), setup.find_back_end(Payments))
    shop = policy, shop_till, setup.currency
    payouts, returns = Payouts(*shop, setup.today), setup.find_back_end(Returns)
    return Service(
        intents=[
            procedure.intent(policy, shop_till),
            status.intent(procedure.EXAMPLES["refund-status"]),
        ],
        slots=[
            procedure.ITEM,
            procedure.QUANTITY,
            procedure.REASON,
            procedure.PHOTO,
            gestures.PAYOUT,
            settling_words.REFERENCE,
            settling_words.REFUSAL,
        ],
        tools=[
            *payouts.tools(),
            *gestures.Gestures(*shop).tools(),
            *opening.Opening(payouts, returns).tools(),
            status.Status(shop_till, setup.locale, setup.today).tool(),
            *Settling(shop_till, returns, setup.today).tools(),
        ],
        lines=procedure.LINES
        | gestures.LINES
        | till.LINES
        | exclusions.LINES
        | opening.LINES
        | settling_words.LINES
        | status.LINES,
        facts={
            "window_days": policy.window_days,
            "transit_days": policy.transit_days,
            "return_address": policy.return_address,
            "return_instructions": policy.return_instructions,
        },
    )


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Policy, rehearses=True)
