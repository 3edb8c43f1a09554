"""Compares a ranked list of drafts with an answer key. docs/lessons.md describes the key and the two figures."""

from dataclasses import dataclass
from pathlib import PurePath

PRECISION_DEPTH, RECALL_DEPTH = 10, 30


@dataclass(frozen=True)
class Score:
    top_matched: int = 0
    top_shown: int = 0
    high_matched: int = 0
    high_in_key: int = 0

    def __add__(self, other):
        return Score(
            self.top_matched + other.top_matched,
            self.top_shown + other.top_shown,
            self.high_matched + other.high_matched,
            self.high_in_key + other.high_in_key,
        )

    @property
    def precision(self):
        """The share of the top ten drafts that match an entry, or None if there are no drafts."""
        return self.top_matched / self.top_shown if self.top_shown else None

    @property
    def recall(self):
        """The share of the high-value entries matched in the top thirty, or None if the key has none."""
        return self.high_matched / self.high_in_key if self.high_in_key else None


def cited_lines(draft):
    """The draft's evidence as a key names it: (the transcript's file name without its ending, line)."""
    return {(PurePath(each["file"]).stem, each["line"]) for each in draft["evidence"]}


def shared_lines(draft, entry):
    """How many of the draft's evidence lines the entry has too."""
    return len(cited_lines(draft) & {(each["session"], each["line"]) for each in entry.get("evidence", [])})


def has_the_lines(draft, entry):
    shared = shared_lines(draft, entry)
    return shared > 0 and shared >= len(cited_lines(draft)) / 2


def has_a_name(draft, entry):
    texts = (draft["trigger"].casefold(), draft["advice"].casefold())
    names = entry.get("names")
    return not names or any(name.casefold() in text for name in names for text in texts)


def match(drafts, entries):
    """For each draft in order, the entry that it matches, or None. An entry is given to one draft only."""
    left, matches = list(entries), []
    for draft in drafts:
        fitting = [entry for entry in left if has_the_lines(draft, entry) and has_a_name(draft, entry)]
        best = max(fitting, key=lambda entry: shared_lines(draft, entry), default=None)
        matches.append(best)
        if best:
            left.remove(best)
    return matches


def score(matches, entries):
    top = matches[:PRECISION_DEPTH]
    return Score(
        top_matched=sum(entry is not None for entry in top),
        top_shown=len(top),
        high_matched=sum(entry["value"] == "high" for entry in matches[:RECALL_DEPTH] if entry),
        high_in_key=sum(entry["value"] == "high" for entry in entries),
    )


def why_unmatched(draft, key):
    """A few words on why a draft matched nothing."""
    for entry in key["lessons"]:
        if has_the_lines(draft, entry):
            if has_a_name(draft, entry):
                return f"a duplicate of {entry['id']}"
            return f"has the lines of {entry['id']}, but none of its names: {', '.join(entry['names'])}"
    for entry in key.get("noise", []):
        if has_the_lines(draft, entry):
            return f"listed as noise: {entry['id']}"
    return "not in the key"
