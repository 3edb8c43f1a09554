from rem_reflect.cli.report.page.elements import tag
from rem_reflect.cli.report.page.parts import prose


def test_a_command_that_is_cut_short_is_still_code_and_a_lone_backtick_is_text():
    assert prose("Run `make te…") == ["Run ", tag("code", "make te…"), ""]
    assert prose("a ` b") == ["a ` b"]
