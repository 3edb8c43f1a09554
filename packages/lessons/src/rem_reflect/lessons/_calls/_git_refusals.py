"""Lessons about what a repository refuses every time: a push to a protected branch, or an ignored path."""

import re
from collections.abc import Iterator, Sequence
from posixpath import dirname

from rem_reflect.lessons._calls._commands import listed
from rem_reflect.lessons._calls._complaints import line_with
from rem_reflect.lessons._calls._successes import Successes, runs
from rem_reflect.lessons._calls._support import (
    Occurrence,
    by_sessions,
    cite,
    evidence,
    grouped,
    ranked,
    sessions,
)
from rem_reflect.lessons._model import Call, Draft, Session, Signature

# The server writes these, so they are the same in every locale.
_PROTECTED = re.compile(r"(?i)protected branch|must be made through a pull request|TF402455")
_BRANCH = re.compile(r"refs/heads/([\w./-]*\w)|\] +\S+ -> ([\w./-]+)")
_IGNORED_PHRASE = "ignored by one of your .gitignore files"
_IGNORED = re.compile(re.escape(_IGNORED_PHRASE) + r":\s+([\w./@-]{1,200})")


class RefusedPush(Occurrence, frozen=True, gc=False):
    branch: str
    phrase: str


class IgnoredPath(Occurrence, frozen=True, gc=False):
    path: str


def notice_git_refusal(session: Session, call: Call) -> Occurrence | None:
    if "git" not in call.target:
        return None
    if ignored := _IGNORED.search(call.output):
        path = ignored[1]
        folder_or_file = f"{dirname(path)}/" if dirname(path) else path
        return IgnoredPath(*cite(session, call, line_with(call.output, _IGNORED_PHRASE)), folder_or_file)
    protected, branch = _PROTECTED.search(call.output), _BRANCH.search(call.output)
    # A branch that refuses only forced pushes takes plain ones.
    if protected and branch and "push" in call.target and not re.search("force.push", call.output):
        cited = cite(session, call, line_with(call.output, protected[0]))
        return RefusedPush(*cited, branch[1] or branch[2], protected[0])
    return None


def push_lessons(pushes: Sequence[RefusedPush], history: Sequence[Successes]) -> Iterator[Draft]:
    for branch, group in grouped(pushes, lambda each: each.branch).items():
        last_refusal = max(each.evidence.at for each in group)
        accepted_since = any(
            success.at > last_refusal and branch in command.words and "|" not in success.line
            for success, command in runs(history, ("git", "push"))
        )
        if accepted_since:
            continue
        signature = Signature(f"protected:{branch}", "", ("git", "push"), (branch,), error=group[-1].phrase)
        advice = f"`{branch}` is protected and rejects a direct push. Push a branch and open a pull request."
        confidence = by_sessions(sessions(group), 0.55, 0.88, 0.92)
        yield Draft("blocked-call", signature, f"pushing to {branch}", advice, evidence(group), confidence)


def ignored_path_lessons(refused: Sequence[IgnoredPath]) -> Iterator[Draft]:
    if sessions(refused) < 2:
        return
    paths = listed(ranked(refused, lambda each: [each.path]), "and")
    signature = Signature("ignored:git add", program=("git", "add"), error=_IGNORED_PHRASE)
    advice = f"Leave {paths} out of `git add`. It fails on what `.gitignore` lists."
    confidence = by_sessions(sessions(refused), 0.0, 0.65, 0.85)
    yield Draft("command-fix", signature, "staging files with git add", advice, evidence(refused), confidence)
