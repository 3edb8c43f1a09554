import json

import pytest
from msgspec.structs import replace

from rem_reflect.proposals import offers
from rem_reflect.proposals.offers import Offer

TO_NOTES = Offer(config="/shop/.semimem.toml", target="notes", fingerprint="abc")


def offered(title="Deploys", text="Use ./ship.", offer=TO_NOTES):
    return offers.offered(title, text, offer, "shop", (), 1)


OFFER = offered().unwrap()


def lines(*events):
    return "\n".join(map(json.dumps, events))


def test_an_offer_without_a_config_is_a_lesson_on_one_line():
    lesson, offer = (offered(text="one\ntwo", offer=each).unwrap() for each in (Offer(), TO_NOTES))
    assert (lesson.kind, lesson.advice) == ("lesson", "one two")
    assert (offer.kind, offer.advice, offers.offer_of(offer)) == ("offer", "one\ntwo", TO_NOTES)


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("a\nb", "x", "one line"),
        ("a", " ", "blank"),
        ("a" * 201, "x", "Shorten"),
        ("a", "x" * 10_001, "Shorten"),
    ],
    ids=["two lines", "blank", "long title", "long text"],
)
def test_an_unusable_offer_is_refused(title, text, reason):
    assert reason in offered(title, text).failure().reason


def test_a_repeat_has_the_same_text_and_target_under_any_title():
    assert offers.same_as(offered("Shipping", "use  ./SHIP.").unwrap(), [OFFER]) == OFFER
    assert offers.same_as(offered(offer=replace(TO_NOTES, target="wiki")).unwrap(), [OFFER]) is None
    reworded = replace(OFFER, advice="Run ./ship.")
    assert offers.same_as(offered(text="Run ./ship.").unwrap(), [reworded]) == reworded


def test_only_an_approved_offer_takes_a_writers_report():
    assert "only an approved" in offers.reported(OFFER, "applied", "").failure().reason
    approved = offers.with_offer(replace(OFFER, status="accepted"), replace(TO_NOTES, state="approved"))
    done = offers.reported(approved, "applied", "in NOTES.md").unwrap()
    failed = offers.reported(approved, "failed", "no access").unwrap()
    assert (done.status, offers.offer_of(done).state) == ("accepted", "applied")
    assert (failed.status, offers.offer_of(failed).state) == ("pending", "failed")


def test_a_stalled_offer_says_why():
    stale = offers.stalled(OFFER, "stale", "It has changed.")
    assert (offers.offer_of(stale).state, stale.note) == ("stale", "It has changed.")


def test_moving_clears_the_fingerprint_and_is_refused_once_accepted():
    assert offers.moved(OFFER, "notes", "").unwrap() == OFFER
    moved = offers.moved(OFFER, "wiki", "").unwrap()
    assert offers.offer_of(moved) == replace(TO_NOTES, target="wiki", fingerprint=None)
    assert "Undo that first" in offers.moved(replace(OFFER, status="accepted"), "wiki", "").failure().reason


def test_the_first_target_is_the_default():
    config = offers.read_config('[targets.a]\nwrite = "cat"\n[targets.b]\nwriter = "agent"', "f").unwrap()
    assert config.target_named(None).unwrap() == "a"
    assert "a, b" in config.target_named("c").failure().reason


@pytest.mark.parametrize(
    ("text", "reason"), [("=", "not valid"), ("", "no [targets"), ("[targets.a]", "needs")]
)
def test_an_unusable_config_is_refused(text, reason):
    assert reason in offers.read_config(text, "f").failure().reason


def test_values_reach_a_command_only_as_variables():
    assert offers.shell_line("note {title}", {"title": "a; b"}) == (
        'note "$OFFER_TITLE"',
        {"OFFER_TITLE": "a; b"},
    )


def test_an_importers_bad_line_is_named_and_the_rest_are_read():
    arrivals, faults = offers.read_importer(lines({"title": "a"}, {"title": "b", "text": "c"}))
    assert arrivals == [offers.Arrival("b", "c")]
    assert [each[:6] for each in faults] == ["line 1"]


def test_a_logged_offer_is_read_after_all_its_events():
    [record], faults = offers.read_log(
        lines(
            {"event": "propose", "id": "m-1", "title": "a", "text": "old"},
            {"event": "edit", "id": "m-1", "text": "new"},
            {"event": "applied", "id": "m-1"},
            {"event": "reject", "id": "m-2"},
        )
    )
    assert (record.arrival.text, record.status, record.state) == ("new", "accepted", "applied")
    assert [each[:6] for each in faults] == ["line 4"]
