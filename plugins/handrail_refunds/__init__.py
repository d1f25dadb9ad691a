"""Takes returns, for a refund or for store credit. It needs the orders plugin."""

from handrail import Orders, Payments, Provider, Service, Setup, hookimpl
from handrail_refunds import exclusions, gestures, procedure, till
from handrail_refunds.payouts import Payouts
from handrail_refunds.policy import Policy


def build(setup: Setup[Policy]) -> Service:
    policy = setup.settings
    shop_till = till.Till(setup.back_end(Orders), setup.find_back_end(Payments))
    shop = policy, shop_till, setup.currency
    return Service(
        intents=[procedure.intent(policy, shop_till)],
        slots=[procedure.ITEM, procedure.QUANTITY, procedure.REASON, gestures.PAYOUT],
        tools=[*Payouts(*shop, setup.today).tools(), *gestures.Gestures(*shop).tools()],
        lines=procedure.LINES | gestures.LINES | till.LINES | exclusions.LINES,
        facts={"window_days": policy.window_days},
    )


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Policy, rehearses=True)
