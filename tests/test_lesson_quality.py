"""`make eval`: how drafts are scored, and what it does with a folder."""

import json
import re
import tarfile

import pytest

from measure import labelled_story, lesson_quality
from measure.lesson_scores import Score, match, score, why_unmatched


def draft(*lines, trigger="testing", advice="Run `just check`."):
    evidence = [{"file": "/home/.codex/rollout-1.jsonl", "session": "1", "line": line} for line in lines]
    return {"trigger": trigger, "advice": advice, "evidence": evidence}


def entry(name, *lines, value="high", **more):
    evidence = [{"session": "rollout-1", "line": line} for line in lines]
    return {"id": name, "value": value, "evidence": evidence, **more}


@pytest.mark.parametrize(("lines", "matches"), [([1], True), ([1, 7], True), ([1, 7, 8], False), ([], False)])
def test_half_of_a_drafts_lines_must_be_in_the_entry(lines, matches):
    assert bool(match([draft(*lines)], [entry("a", 1, 2)])[0]) == matches


@pytest.mark.parametrize(
    ("names", "matches"), [(["make", "JUST check"], True), (["Testing"], True), (["make"], False), ([], True)]
)
def test_the_trigger_or_advice_must_hold_one_of_the_names(names, matches):
    assert bool(match([draft(1)], [entry("a", 1, names=names)])[0]) == matches


def test_an_entry_with_the_wrong_names_does_not_hide_one_that_fits():
    wrong, right = entry("wrong", 1, 2, names=["make"]), entry("right", 1, names=["just"])
    assert match([draft(1, 2)], [wrong, right]) == [right]


def test_a_duplicate_is_a_miss_and_each_miss_has_its_reason():
    key = {"lessons": [entry("a", 1), entry("b", 2, names=["make"])], "noise": [{"id": "x"}, entry("n", 3)]}
    drafts = [draft(1), draft(1), draft(2), draft(3), draft(4)]
    assert match(drafts, key["lessons"]) == [key["lessons"][0], None, None, None, None]
    assert [why_unmatched(each, key) for each in drafts[1:]] == [
        "a duplicate of a",
        "has the lines of b, but none of its names: make",
        "listed as noise: n",
        "not in the key",
    ]


def test_precision_counts_the_top_ten_and_recall_the_high_entries_in_the_top_thirty():
    entries = [entry("tenth", 10, value="low"), *(entry(str(rank), rank) for rank in (11, 30, 31))]
    matches = match([draft(rank) for rank in range(1, 40)], entries)
    assert score(matches, entries) == Score(top_matched=1, top_shown=10, high_matched=2, high_in_key=3)
    assert score(matches[9:11], entries).precision == 1


def test_the_built_in_history_keeps_its_score(tmp_path):
    result = lesson_quality.measure(labelled_story.write(tmp_path / "story"), tmp_path / "scratch")
    assert result.score.precision >= 5 / 7
    assert result.score.recall >= 4 / 7


def test_several_histories_are_totalled_and_a_low_score_fails(tmp_path, capsys):
    plain, packed = (labelled_story.write(tmp_path / name) for name in ("plain", "packed"))
    with tarfile.open(packed / "home.tar.xz", "w:xz") as archive:
        archive.add((packed / "home").rename(tmp_path / "unpacked"), ".")
    (plain / "LESSONS.json").write_text(json.dumps({"lessons": [entry("unfound", 1, lesson="Rest.")]}))
    with pytest.raises(SystemExit, match="Precision is below 60%"):
        lesson_quality.main([str(tmp_path), "--verbose", "--min-precision", "0.6"])
    printed = capsys.readouterr().out
    assert "MATCH compose-plugin (high)" in printed
    assert "Not in the top 30: unfound: Rest." in printed
    rows = {line.split()[1]: re.findall(r"(\d+) of (\d+)", line) for line in printed.splitlines()[-3:]}
    (matched, shown), (found, high) = rows["packed"]
    assert rows["plain"] == [("0", shown), ("0", "1")]
    assert rows["Total"] == [(matched, str(2 * int(shown))), (found, str(int(high) + 1))]


def test_an_answer_is_learned_before_the_queue_is_scored(tmp_path, capsys):
    story = labelled_story.write(tmp_path / "story")
    evidence = [{"tag": "P1", "quote": "Never edit the generated files in client/ by hand"}]
    learned = {
        "trigger": "changing the API",
        "advice": "Regenerate client/ from openapi.yaml.",
        "evidence": evidence,
    }
    (tmp_path / "story.json").write_text(json.dumps({"lessons": [learned]}))
    lesson_quality.main([str(story), "--answer", str(tmp_path), "--verbose"])
    printed = capsys.readouterr().out
    assert re.search(r"MATCH generated-client \(high\) \[\S+, learned,", printed)
    assert re.search(r"\| story \| \d+ \| [1-9]\d* kB \|", printed)


def test_a_folder_with_no_history_fails(tmp_path):
    for folder in (tmp_path, tmp_path / "absent"):
        with pytest.raises(SystemExit, match="No labelled history"):
            lesson_quality.main([str(folder)])
    (tmp_path / "home").mkdir()
    (tmp_path / "LESSONS.json").write_text('{"lessons": []}')
    with pytest.raises(SystemExit, match="No transcript"):
        lesson_quality.main([str(tmp_path)])
