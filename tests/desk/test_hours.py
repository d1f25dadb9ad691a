from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from handrail.desk.config.hours import HoursSettings
from handrail.desk.hours.holidays import read_holidays
from handrail.desk.hours.opening import next_open
from handrail.desk.hours.week import Shift, read_week
from handrail.desk.outlook import outlook_of
from support.desk import outdoor
from support.destinations import add_settings
from support.store_files import problems_of

LONDON = ZoneInfo("Europe/London")


def hours(days, start, end):
    return tuple(Shift(day, int(start * 60), int(end * 60)) for day in days)


@pytest.mark.parametrize(
    "typed",
    [
        "Mon-Fri 9am-5pm",
        "Monday to Friday, 9 to 5",
        "MON \u2013 FRI: 09:00 \u2013 17:00",
        "weekdays 9-17",
        "9 a.m. to 5 p.m., Mondays through Fridays",
        "Mo-Fr 0900-1700; Sa, Su closed",
        "mon, tues, wed, thurs & fri 9.00-5.00",
        "Mon-Fri 9h-17h",
        "M-F 9a-5p, closed weekends",
        "every day 9-5 except Sat and Sun",
        "Mon-Fri 9-5pm\n\nweekends closed",
        ["daily 9am-5", "", "Sat and Sun closed"],
    ],
)
def test_hours_mean_the_same_however_they_are_typed(typed):
    assert read_week(typed) == hours(range(5), 9, 17)


@pytest.mark.parametrize(
    ("typed", "shifts"),
    [
        ("Fri 10pm-2am", hours([4], 22, 26)),
        ("Fri 22:00-02:00", hours([4], 22, 26)),
        ("Fri 22-2", hours([4], 22, 26)),
        ("Fri 6pm to midnight", hours([4], 18, 24)),
        ("Fri 18:00-24:00", hours([4], 18, 24)),
        ("Fri 9:00-02:00", hours([4], 9, 26)),
        ("Fri 9-noon", hours([4], 9, 12)),
        ("Fri 9am to midnight", hours([4], 9, 24)),
        ("Fri 8-22", hours([4], 8, 22)),
        ("Fri 1-5pm", hours([4], 13, 17)),
        ("Fri 12-4", hours([4], 12, 16)),
        ("Fri 8:30am-noon, 1pm-5pm", hours([4], 8.5, 12) + hours([4], 13, 17)),
        ("Fri 9-12, 1-5", hours([4], 9, 12) + hours([4], 13, 17)),
        ("Sat-Mon all day", hours([0, 5, 6], 0, 24)),
        ("Sun 00:00-24:00", hours([6], 0, 24)),
        ("Mon 9-5, Tue 10-2", hours([0], 9, 17) + hours([1], 10, 14)),
    ],
)
def test_spans(typed, shifts):
    assert read_week(typed) == shifts


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('open = "Mon-Fri"', "has days with no times"),
        ('open = "9am-5pm"', "has times with no days"),
        ('open = "Mon-Fry 9-5"', "'fry' is not a day of the week"),
        ('open = "Mon 9-25"', "'25' is not a time of day"),
        ('open = "Mon 9:75-17:00"', "'9:75' is not a time of day"),
        ('open = "Mon 6-11"', "could be morning or evening"),
        ('open = "Mon 8-10pm"', "could be morning or evening"),
        ('open = "Mon 9 to midnight"', "could be morning or evening"),
        ('open = "daily 9-5, Sat 10-2"', "Saturday has hours that overlap"),
        ('holidays = ["24 Dec 12:00"]', "not one whole date"),
        ('open = "Mon 9am-9am"', "ends as it starts"),
        ('open = "Mon 9-5 EST"', "'est' is not a day or a span of time"),
        ("open = []", "never opens"),
        ("open = 9", "Write days and then times"),
        ('holidays = ["03/04/2027"]', "day first or month first"),
        ('holidays = ["Christmas"]', "'Christmas' is not a date"),
        ('holidays = ["December"]', "not one whole date"),
        ('holidays = ["Dec 24-26"]', "'Dec 24-26' is not"),
        ('holidays = ["24 Dec, 26 Dec"]', "'24 Dec, 26 Dec' is not"),
        ('holidays = ["2027-01-05 to 2027-01-02"]', "ends before it starts"),
        ('holidays = ["24 Dec to 2 Jan 2027"]', "a year at one end only"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(outdoor_copy, setting, said):
    add_settings(outdoor_copy, f"[hours]\n{setting}")
    [problem] = problems_of(outdoor_copy)
    assert said in problem and "store.toml: hours." in problem


@pytest.mark.parametrize(
    "typed", [date(2027, 3, 4), "2027-03-04", "4 March 2027", "march 4th, 2027", "2027/03/04"]
)
def test_a_holiday_means_the_same_however_it_is_typed(typed):
    [holiday] = read_holidays([typed, " "])
    days = [date(2027, 3, 4), date(2027, 4, 3), date(2028, 3, 4)]
    assert [holiday.covers(day) for day in days] == [True, False, False]


def opening(week, at, holidays=()):
    found = next_open(read_week(week), read_holidays(holidays), LONDON, datetime.fromisoformat(at))
    return "open" if found == datetime.fromisoformat(at) else found and f"{found:%F %H:%MZ}"


def test_opening_hours_can_cross_midnight():
    assert opening("Sun 10pm-2am", "2027-01-10 21:59Z") == "2027-01-10 22:00Z"
    assert opening("Sun 10pm-2am", "2027-01-11 01:59Z") == "open"
    assert opening("Sun 10pm-2am", "2027-01-11 02:00Z") == "2027-01-17 22:00Z"


def test_hours_follow_the_wall_clock_when_it_changes():
    assert opening("daily 9-5", "2027-03-27 18:00Z") == "2027-03-28 08:00Z"
    assert opening("daily 9-5", "2027-10-30 18:00Z") == "2027-10-31 09:00Z"
    # The spring night is an hour short, and the autumn night an hour long.
    assert opening("Sat 10pm-3am", "2027-03-28 02:00Z") == "2027-04-03 21:00Z"
    assert opening("Sat 10pm-3am", "2027-10-31 02:59Z") == "open"


def test_holidays_are_skipped():
    christmas = ["24 Dec to 2 Jan"]
    assert opening("Mon-Fri 9-5", "2030-12-27 10:00Z", christmas) == "2031-01-03 09:00Z"
    assert opening("daily 10pm-2am", "2030-12-24 01:00Z", christmas) == "open"
    assert opening("24/7", "2030-06-01 10:00Z", ["1 Jan to 31 Dec"]) is None


@pytest.mark.parametrize(
    ("at", "online", "text"),
    [
        ("2027-01-11 07:00-07:00", ["Robin"], "Our team is back today at 9:00 AM Mountain Time"),
        ("2027-01-11 23:00-07:00", [], "Our team is back tomorrow at 9:00 AM Mountain Time"),
        ("2027-01-08 17:00-07:00", [], "Our team is back on Monday at 9:00 AM Mountain Time"),
        ("2027-07-01 12:00-06:00", [], "Our team is back on July 15 at 9:00 AM Mountain Time"),
        ("2027-01-11 10:00-07:00", [], "Our team is away right now"),
        ("2027-01-11 10:00-07:00", ["Kim", "Robin"], "Kim and Robin are online"),
    ],
)
def test_the_outlook_in_words(tmp_path, at, online, text):
    store = outdoor(tmp_path)
    week = HoursSettings(open="Mon-Fri 9-5", holidays=["1 July to 14 July"])
    store = replace(store, settings=store.settings.model_copy(update={"hours": week}))
    assert " ".join(outlook_of(store, online, datetime.fromisoformat(at)).text.split()) == text
