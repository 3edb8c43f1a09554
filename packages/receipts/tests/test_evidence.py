"""A receipt agrees with the lesson's evidence, and counts both sides by the same means."""

from random import Random

import pytest

from rem_reflect.receipts import Acceptance, Exposure, receipt
from support.examples import examples

ACCEPTED = Acceptance(drafted=1000, first=1000, since=1000, latest=1000)


def session(at, *, seen=False, quoted=False, read=False):
    return Exposure(
        at, at, at if seen else None, quoted_at=at if quoted else None, read_until=at if read else None
    )


def counts(tally):
    return tally.repeats, tally.sessions


def quiet(n, read=False):
    return [session(1001 + at, read=read) for at in range(n)]


ONLY_QUOTED = [session(at, quoted=at % 2 == 0) for at in range(1, 41)]


def test_every_quoted_session_is_a_repeat_however_old():
    found = receipt([session(at, quoted=at in (95, 150, 190)) for at in range(1, 201)], ACCEPTED, 1)
    assert (counts(found.before), found.set_aside) == ((2, 120), 1)


def test_a_quoted_session_that_was_under_way_at_acceptance_is_the_one_set_aside():
    found = receipt([session(5, quoted=True), Exposure(990, 1010, quoted_at=995)], ACCEPTED, 1)
    assert (counts(found.before), found.set_aside) == ((1, 1), 1)


def test_what_code_cannot_see_is_not_called_working_until_a_model_has_read_it():
    blind = receipt(ONLY_QUOTED + quiet(60), ACCEPTED, 60)
    assert (blind.verdict, blind.unread, counts(blind.after)) == ("too-early", 60, (0, 0))
    assert "rem-reflect learn" in blind.reason
    assert receipt(ONLY_QUOTED + quiet(20, read=True), ACCEPTED, 20).verdict == "working"


def test_a_session_that_grew_after_it_was_read_waits():
    assert receipt([*ONLY_QUOTED, Exposure(1001, 1009, read_until=1005)], ACCEPTED, 1).unread == 1


def test_later_quotes_are_repeats():
    later = [session(1001 + at, quoted=at % 2 == 0, read=True) for at in range(20)]
    assert receipt(ONLY_QUOTED + later, ACCEPTED, 20).verdict == "not-working"


def test_where_code_sees_most_repeats_the_test_uses_only_those():
    seen = [session(at, seen=at % 4 == 0) for at in range(1, 41)]
    quoted = [session(at, seen=at % 4 == 0, quoted=at % 8 == 1) for at in range(1, 41)]
    plain, found = (receipt(past + quiet(20), ACCEPTED, 20) for past in (seen, quoted))
    assert (found.before.repeats, found.unrecognised, found.p_value) == (14, 5, plain.p_value)


def test_a_mistake_that_ended_long_before_acceptance_is_not_the_lessons_doing():
    past = [session(at, seen=at < 50, quoted=at < 50) for at in range(1, 120)]
    assert receipt(past + quiet(60), ACCEPTED, 60).verdict == "not-measurable"


@pytest.mark.parametrize("read", [False, True])
@pytest.mark.parametrize("recognised", [0.1, 0.5, 1.0])
def test_a_useless_lesson_is_seldom_called_working_whatever_code_recognises(recognised, read):
    random, histories = Random(f"{recognised} {read}"), examples(400)

    def simulated(at, is_read):
        erred = random.random() < 0.2
        return session(
            at, seen=erred and random.random() < recognised, quoted=erred and is_read, read=is_read
        )

    def ever_working():
        past = [simulated(at, True) for at in range(1, 151)]
        later = [simulated(at, read) for at in range(1001, 1061)]
        return any(receipt(past + later[:n], ACCEPTED, n).verdict == "working" for n in (20, 40, 60))

    share = sum(ever_working() for _ in range(histories)) / histories
    print(f"recognised {recognised}, read {read}: {share:.1%}")
    assert share <= 0.03
