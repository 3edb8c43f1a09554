from rem_reflect.cli.models.providers import agent_cli


def test_an_agent_with_no_one_shot_module_is_a_missing_provider():
    outage = agent_cli.call(None, "read-only-agent", "", "Why?", None, 60).failure()
    assert (outage.kind, outage.sent) == ("missing", False)
