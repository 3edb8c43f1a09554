"""The verdict's error rates on seeded histories. `pytest -s` prints the figures."""

from random import Random

import pytest

from rem_reflect.receipts import Acceptance, Exposure, receipt
from support.examples import examples

HISTORIES = examples(1000)


def steady(random, rate):
    while True:
        yield random.random() < rate


def bursty(random):
    """Bursts of about ten sessions, about thirty apart, with no quiet past to dilute the first."""
    burst = True
    while True:
        burst = random.random() < (0.9 if burst else 1 / 30)
        yield random.random() < (0.7 if burst else 0.02)


def until_drafted(mistakes, cluster):
    """A history that ends as soon as its last ten sessions hold `cluster` mistakes."""
    past = []
    while sum(past[-10:]) < cluster:
        past.append(next(mistakes))
    return past


def ever_working(past, future, withheld=None, looks=(20, 40, 60)):
    start = len(past)
    accepted = Acceptance(drafted=start, first=start, since=start, latest=start, trial=bool(withheld))
    held = [False] * start + (withheld or [False] * len(future))
    sessions = [
        Exposure(n, n, n if erred else None, told_at=None if held[n] else n, withheld=held[n])
        for n, erred in enumerate(past + future)
    ]
    return any(receipt(sessions[: start + n], accepted, n).verdict == "working" for n in looks)


def share(name, trial):
    random = Random(name)
    found = sum(trial(random) for _ in range(HISTORIES)) / HISTORIES
    print(f"{name}: {found:.1%}")
    return found


@pytest.mark.parametrize(
    ("rate", "cluster"), [(r, c) for r in (0.05, 0.1, 0.3, 0.5) for c in (2, 3)] + [(0.3, 5)]
)
def test_a_useless_lesson_chosen_for_its_cluster_is_seldom_called_working(rate, cluster):
    def trial(random):
        mistakes = steady(random, rate)
        return ever_working(until_drafted(mistakes, cluster), [next(mistakes) for _ in range(60)])

    assert share(f"steady {rate} {cluster}", trial) <= 0.05


def test_a_trial_is_not_fooled_by_a_burst_that_ends_by_itself():
    def trial(random, randomised):
        mistakes = bursty(random)
        past, future = until_drafted(mistakes, 5), [next(mistakes) for _ in range(60)]
        return ever_working(past, future, [random.random() < 0.5 for _ in future] if randomised else None)

    assert share("bursty trial", lambda random: trial(random, True)) <= 0.05
    assert share("bursty plain", lambda random: trial(random, False)) > 0.05


def test_a_fix_is_seen_within_twenty_sessions_given_twenty_before():
    def found(length):
        def trial(random):
            return ever_working([random.random() < 0.5 for _ in range(length)], [False] * 20, looks=[20])

        return share(f"fix after {length}", trial)

    assert found(10) < 0.8 <= found(20) <= found(40)


def test_a_trial_sees_a_fix():
    def trial(random):
        withheld = [random.random() < 0.5 for _ in range(60)]
        return ever_working([], [held and random.random() < 0.5 for held in withheld], withheld)

    assert share("fix trial", trial) >= 0.8
