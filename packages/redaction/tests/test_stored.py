import json

from rem_reflect.redaction.stored import Masker, masked_values


def test_a_secret_that_was_found_is_masked_without_its_label_but_a_plain_word_is_not():
    masker = Masker()
    assert masker.by_rules("password=Heron04quilt7 token=x") != "password=Heron04quilt7 token=x"
    masker.by_rules("password=swordfish")
    assert masker.text("Type Heron04quilt7, then swordfish.") == "Type [REDACTED], then swordfish."


def test_json_stays_valid_and_is_rewritten_only_if_it_held_a_secret():
    assert Masker().document('{ "key": "a1b2c3d4e5f6" }') == '{ "key": "a1b2c3d4e5f6" }'
    masked = Masker().document(json.dumps(["\ud800", 'a\npassword="Heron04quilt7"']))
    assert json.loads(masked.encode()) == ["\ud800", 'a\npassword="[REDACTED]"']


def test_the_masked_values_leave_out_earlier_masks():
    assert masked_values("a one b [REDACTED] c two", "a [REDACTED] b [REDACTED] c [REDACTED]") == [
        "one",
        "two",
    ]
