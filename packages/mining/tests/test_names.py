from rem_reflect import mining


def test_a_skill_is_used_by_name_folder_or_folder_name():
    for used in ("ship", "/skills/release", "release"):
        assert mining.is_skill_used("ship", "/skills/release", {used})
    assert not mining.is_skill_used("ship", "/skills/release", {"skills"})


def test_an_mcp_tool_is_split_at_the_first_separator():
    assert mining.mcp_parts("mcp__db__run__query") == ("db", "run__query")
    assert mining.mcp_parts("query") == ("unknown", "query")


def test_a_percentage_of_nothing_is_unknown():
    assert [mining.percent(*pair) for pair in [(1, 3), (0, 3), (None, 3), (0, 0)]] == [33.3, 0, None, None]


def test_only_an_agent_known_to_record_nothing_has_unknown_figures():
    for records in (mining.records_results, mining.records_tokens):
        assert [records(agent) for agent in ("codex", "cursor", "an imported agent")] == [True, False, True]
