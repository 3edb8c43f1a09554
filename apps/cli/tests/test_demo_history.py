import json
from datetime import datetime

from rem_reflect.cli.demo import demo_history

NOW = 1_800_000_000.0


def test_both_agents_get_sessions_dated_in_order_in_the_last_two_weeks(tmp_path):
    demo_history.write(tmp_path, NOW)
    claude = list(tmp_path.glob(".claude/projects/*/*.jsonl"))
    codex = list(tmp_path.glob(".codex/sessions/*/*/*/rollout-*.jsonl"))
    assert (len(claude), len(codex)) == (5, 2)
    for path in claude + codex:
        stamps = [json.loads(line)["timestamp"] for line in path.read_text().splitlines()]
        times = [datetime.fromisoformat(stamp).timestamp() for stamp in stamps]
        assert times == sorted(times)
        assert NOW - 14 * 86_400 < times[0] < times[-1] < NOW
