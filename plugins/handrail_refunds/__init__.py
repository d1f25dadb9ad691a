"""Takes returns, for a refund or for store credit. It needs the orders plugin."""

from handrail import Orders, Payments, Provider, Service, Setup, hookimpl
from handrail_refunds import gestures, procedure
from handrail_refunds.payouts import Payouts
from handrail_refunds.policy import Policy


def build(setup: Setup[Policy]) -> Service:
    policy = setup.settings
    shop = policy, setup.back_end(Orders), setup.back_end(Payments), setup.currency
    return Service(
        intents=[procedure.intent(policy)],
        slots=[procedure.ITEM, procedure.REASON, gestures.PAYOUT],
        tools=[*Payouts(*shop, setup.today).tools(), *gestures.Gestures(*shop).tools()],
        lines=procedure.LINES | gestures.LINES,
        facts={"window_days": policy.window_days},
    )


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Policy, rehearses=True)
