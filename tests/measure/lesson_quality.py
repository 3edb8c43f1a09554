"""Score the product's drafts against a labelled history: `make eval`.

A draft matches an entry of the key when at least half of its evidence lines are in that entry.
Each entry is credited once, so a duplicate draft is a miss.
"""

import json
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from support.machine import Machine

SAMPLE = Path(__file__).parents[3] / "shared" / "samples" / "team-history"
TOP_TEN_TARGET, HIGH_VALUE_TARGET = 8, 11


def credit(drafts, key):
    """For each draft in order, the entry that it is credited with, or None."""
    lines = {entry["id"]: {(e["session"], e["line"]) for e in entry["evidence"]} for entry in key}
    left, credited = list(key), []
    for draft in drafts:
        cited = {(e["session"], e["line"]) for e in draft["evidence"]}
        best = max(left, key=lambda entry: len(cited & lines[entry["id"]]), default=None)
        matched = best is not None and 2 * len(cited & lines[best["id"]]) >= len(cited) > 0
        credited.append(best if matched else None)
        if matched:
            left.remove(best)
    return credited


def measure(sample, scratch):
    """The drafts, what each is credited with, and the two figures."""
    machine = Machine(scratch)
    with tarfile.open(sample / "home.tar.xz") as archive:
        archive.extractall(machine.home, filter="data")
    machine.run("run", "--since", "all")
    drafts = machine.json("queue")
    credited = credit(drafts, json.loads((sample / "LESSONS.json").read_text("utf-8"))["lessons"])
    top_ten = sum(entry is not None for entry in credited[:10])
    return drafts, credited, top_ten, sum(bool(entry) and entry["value"] == "high" for entry in credited[:30])


def main(sample):
    if not sample.is_dir():
        print(f"Skipped: there is no labelled history in {sample}.")
        return 0
    with TemporaryDirectory() as scratch:
        drafts, credited, top_ten, high_value = measure(sample, Path(scratch))
    for rank, (draft, entry) in enumerate(zip(drafts[:30], credited, strict=False), 1):
        label = f"{entry['id']} ({entry['value']})" if entry else "not in the key"
        print(f"{rank:2}. {label}; {draft['source']}, {draft['sessions']} sessions")
        print(f"    When {draft['trigger']}: {draft['advice']}")
    print(f"\n{len(drafts)} drafts, {sum(map(bool, credited))} in the key")
    print(f"In the key, of the top 10: {top_ten} (target {TOP_TEN_TARGET})")
    print(f"High-value lessons in the top 30: {high_value} (target {HIGH_VALUE_TARGET})")
    return 0 if top_ten >= TOP_TEN_TARGET and high_value >= HIGH_VALUE_TARGET else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else SAMPLE))
