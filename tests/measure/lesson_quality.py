"""`make eval`: runs the product on labelled histories, and scores its queue against each one's answer key."""

import argparse
import json
import shutil
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from rem_reflect.consent import estimate_tokens
from support.machine import Machine

from . import labelled_story
from .lesson_scores import RECALL_DEPTH, Score, match, score, why_unmatched


@dataclass(frozen=True)
class Result:
    key: dict
    drafts: list
    matches: list
    """For each draft, its entry in the key, or None."""
    score: Score
    dossier: str = ""
    sessions: int = 0
    """How many transcripts the dossier's entries come from."""
    learn_output: str = ""


def is_history(folder):
    has_home = (folder / "home.tar.xz").is_file() or (folder / "home").is_dir()
    return has_home and (folder / "LESSONS.json").is_file()


def histories_in(folder):
    """The folder itself if it is a history, otherwise the histories directly inside it."""
    return [folder] if is_history(folder) else [each for each in sorted(folder.glob("*")) if is_history(each)]


def answer_for(history, answers):
    """The answer file itself, or the history's NAME.json in a folder of them. None without answers."""
    if answers is None:
        return None
    answer = answers / f"{history.resolve().name}.json" if answers.is_dir() else answers
    if not answer.is_file():
        sys.exit(f"There is no answer file {answer}.")
    return answer.resolve()


def measure(history, scratch, answer=None):
    """The result of a first run on a copy of the history, made in `scratch`, and then of learning `answer`."""
    key = json.loads((history / "LESSONS.json").read_bytes())
    machine = Machine(scratch)
    if (history / "home.tar.xz").is_file():
        with tarfile.open(history / "home.tar.xz") as archive:
            archive.extractall(machine.home, filter="data")
    else:
        # A store left by an earlier run would put that run's drafts in the queue.
        shutil.copytree(
            history / "home", machine.home, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".sno")
        )
    if not machine.json("run", "--since", "all")["collected"]["read"]:
        sys.exit(f"No transcript was found in {history}.")
    dossiers, learn_output = [], ""
    if answer:
        dossiers = machine.json("learn", "--print", "--all-projects")
        learned = machine.run("learn", "--answer", answer, "--all-projects", code=None)
        learn_output = learned.stdout + learned.stderr
        if learned.returncode:
            sys.exit(f"`learn` could not use {answer}:\n{learn_output}")
    text = "".join(each["text"] for each in dossiers)
    files = {
        entry["file"] for each in dossiers for entry in each["entries"] if not entry["tag"].startswith("I")
    }
    drafts = machine.json("queue")
    matches = match(drafts, key["lessons"])
    return Result(key, drafts, matches, score(matches, key["lessons"]), text, len(files), learn_output)


def describe_match(draft, entry, key):
    if entry:
        return f"MATCH {entry['id']} ({entry['value']})"
    return f"MISS, {why_unmatched(draft, key)}"


def print_drafts(name, result):
    print(f"## {name}\n")
    print(result.learn_output, end="")
    for rank, (draft, entry) in enumerate(zip(result.drafts, result.matches, strict=True), 1):
        verdict = describe_match(draft, entry, result.key)
        print(f"{rank:2}. {verdict} [{draft['id']}, {draft['source']}, sessions: {draft['sessions']}]")
        print(f"    When {draft['trigger']}: {draft['advice']}")
    for entry in result.key["lessons"]:
        if entry["value"] == "high" and entry not in result.matches[:RECALL_DEPTH]:
            print(f"Not in the top {RECALL_DEPTH}: {entry['id']}: {entry['lesson']}")
    print()


def table_row(name, drafts, figures):
    def cell(part, whole):
        return f"{part} of {whole} ({part / whole:.0%})" if whole else "none"

    precision = cell(figures.top_matched, figures.top_shown)
    recall = cell(figures.high_matched, figures.high_in_key)
    return f"| {name} | {drafts} | {precision} | {recall} |"


def size_row(name, result):
    size, tokens = len(result.dossier.encode()), estimate_tokens(result.dossier)
    return f"| {name} | {result.sessions} | {size / 1000:.0f} kB | {tokens:,} |"


def parse(arguments):
    parser = argparse.ArgumentParser(prog="make eval", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="a history, or a folder of histories")
    parser.add_argument("--answer", type=Path, help="a model's answer for `learn`, or a folder of NAME.json")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each draft with its match")
    parser.add_argument("--min-precision", type=float, default=0, help="exit 1 below this share, as 0.8")
    parser.add_argument("--min-recall", type=float, default=0, help="exit 1 below this share")
    return parser.parse_args(arguments)


def main(arguments=None):
    options = parse(arguments)
    for folder in options.folders:
        if not histories_in(folder):
            sys.exit(f"No labelled history in {folder}: one has LESSONS.json, and home/ or home.tar.xz.")
    histories = [each for folder in options.folders for each in histories_in(folder)]
    if options.answer and len(histories) > 1 and not options.answer.is_dir():
        sys.exit("With several histories, ANSWER is a folder that has NAME.json for each.")
    rows, sizes, total, all_drafts = [], [], Score(), 0
    with TemporaryDirectory() as scratch:
        for number, history in enumerate(histories or [labelled_story.write(Path(scratch, "built-in"))]):
            name = history.resolve().name
            result = measure(history, Path(scratch, str(number)), answer_for(history, options.answer))
            sizes.append(size_row(name, result))
            if options.verbose:
                print_drafts(name, result)
            rows.append(table_row(name, len(result.drafts), result.score))
            total += result.score
            all_drafts += len(result.drafts)
    if len(rows) > 1:
        rows.append(table_row("Total", all_drafts, total))
    print("| History | Drafts | Precision, top 10 | Recall of high-value lessons, top 30 |")
    print("|---|---|---|---|", *rows, sep="\n")
    if options.answer:
        print("\n| History | Transcripts shown | Dossier | Tokens, estimated |")
        print("|---|---|---|---|", *sizes, sep="\n")
    if (total.precision or 0) < options.min_precision:
        sys.exit(f"Precision is below {options.min_precision:.0%}.")
    if (total.recall or 0) < options.min_recall:
        sys.exit(f"Recall is below {options.min_recall:.0%}.")


if __name__ == "__main__":
    main()
