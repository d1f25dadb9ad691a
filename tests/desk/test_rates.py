from handrail.desk import rates
from handrail.desk.rates import Rate


def test_each_sender_has_an_allowance_that_returns_and_is_then_forgotten(monkeypatch):
    rate = Rate(seconds=60)

    def allows(at, sender="ana"):
        monkeypatch.setattr(rates, "monotonic", lambda: at)
        return rate.allows(sender, limit=2)

    assert [allows(at) for at in (0, 30, 59, 60, 89, 90)] == [True, True, False, True, False, True]
    assert allows(90, "sam")
    assert allows(200, "kim")
    assert list(rate._times) == [("kim",)]
