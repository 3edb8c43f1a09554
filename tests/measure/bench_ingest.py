"""Collecting and drafting, beside the cost of parsing the JSON and beside other tools."""

import json
import shutil
import subprocess

from .timing import Contender, race, removing

FLOOR = """
import json, os, sys
for agent in (".claude", ".codex"):
    for folder, _, names in os.walk(os.path.join(sys.argv[1], agent)):
        for name in names:
            for line in open(os.path.join(folder, name), "rb"):
                try:
                    json.loads(line)
                except ValueError:
                    pass
"""
_NO_TELEMETRY = (
    "DO_NOT_TRACK=1",
    "AGENTSVIEW_NO_DAEMON=1",
    "AGENTSVIEW_TELEMETRY_ENABLED=0",
    "AGENTSVIEW_DISABLE_UPDATE_CHECK=1",
)
_CCUSAGE_TOTALS = {
    "input": "inputTokens",
    "cache_read": "cacheReadTokens",
    "cache_write": "cacheCreationTokens",
    "output": "outputTokens",
}


def measure(machine, peers, rounds):
    """Prints the times for reading the history. `peers` maps each other tool's name to its program."""
    ours = machine.programs / "rem-reflect"
    size = json.loads((machine.home / "truth.json").read_text())["bytes"]
    offline = offline_prefix()

    repeat = Contender(
        "Nothing new: `collect`, `stats tokens`", [[ours, "collect"], [ours, "stats", "tokens", "--json"]]
    )
    contenders = [
        Contender(
            "Floor: `json.loads` on every line", [[machine.programs / "python", "-c", FLOOR, machine.home]]
        ),
        Contender("Cold `collect`", [[ours, "collect"]], removing(machine.store), target=0.9, cpu_target=1.4),
        Contender("Cold `run --since all`", [[ours, "run", "--since", "all"]], removing(machine.store)),
        Contender("Nothing new: `run --since all`", [[ours, "run", "--since", "all"]], target=0.15),
        repeat,
    ]
    if "agentsview" in peers:
        sync = [[*offline, peers["agentsview"], "sync"]]
        forget = removing(machine.home / ".agentsview")
        contenders.append(Contender("agentsview, cold", sync, forget, most_rounds=1))
        contenders.append(Contender("agentsview, nothing new", sync))
    if "ccusage" in peers:
        contenders.append(
            Contender("ccusage", [[*offline, peers["ccusage"], "daily", "--offline", "--json"]])
        )
    print(f"## Reading {size / 1e6:.0f} MB, best of {rounds}\n")
    race(contenders, machine.env, rounds)
    stored = sum(path.stat().st_size for path in machine.store.rglob("*") if path.is_file())
    print(f"The store is {stored / size:.1%} of the input (target: at most 10%).")
    if "ccusage" in peers:
        theirs, totals = json.loads(contenders[-1].output)["totals"], json.loads(repeat.output)["totals"]
        agree = all(totals[name] == theirs[their_name] for name, their_name in _CCUSAGE_TOTALS.items())
        share = min(repeat.wall) / min(contenders[-1].wall)
        print(f"Nothing new: {share:.2f}× ccusage's time. Token totals {'agree' if agree else 'DIFFER'}.")
    print()


def offline_prefix():
    """The words to put before another tool's command, so that it reports nothing and reaches no network."""
    no_network = ["unshare", "-n"] if _can_unshare() else []
    return [*no_network, "env", *_NO_TELEMETRY]


def _can_unshare():
    return (
        bool(shutil.which("unshare"))
        and subprocess.run(["unshare", "-n", "true"], capture_output=True).returncode == 0
    )


def measure_growth(small, large, rounds):
    """Prints the times on two machines, where `large` has ten times the history of `small`."""

    def contender(name, machine, target=None):
        commands = [
            ["env", f"HOME={machine.home}", machine.programs / "rem-reflect", "run", "--since", "all"]
        ]
        return Contender(name, commands, removing(machine.store), target=target, megabytes_target=70)

    print(f"## Ten times the history: a cold `run`, best of {rounds}\n")
    race([contender("100 MB", small), contender("1000 MB", large, 12)], large.env, rounds)
