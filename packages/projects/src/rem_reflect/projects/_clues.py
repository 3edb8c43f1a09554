"""What a shell call shows about the repository that it ran in.

Only `origin` counts, as it does on disk. A wrong clue would carry lessons into another project, so a
command that may have looked elsewhere gives none.
"""

import re
from collections.abc import Iterator

from rem_reflect.projects._ids import from_remote

REMOTE = "remote"
WORKTREE = "worktree"
MOVED = "moved"

_RELEVANT = re.compile(r"push|pull|fetch|remote|worktree|gh (?:pr|issue|repo) |glab mr ")
_HEREDOC = re.compile(r"<<-? ?['\"]?(\w{1,40})['\"]?")
_TOKEN = re.compile(r"""(?:[^\s"'\\;&|()`]|\\.|"(?:[^"\\]|\\.)*+"?|'[^']*+'?)++|[;&|()`\n]""", re.DOTALL)
_SEPARATORS = frozenset(";&|()`\n")
_PREFIXES = frozenset(("if", "then", "else", "do", "!", "{", "time", "env", "command", "timeout"))
_CHANGES_FOLDER = frozenset(("cd", "pushd", "popd", "chdir", "set-location", "push-location"))
_OTHER_REPOSITORY = ("GIT_DIR=", "GIT_WORK_TREE=", "GH_REPO=", "--git-dir", "--work-tree", "--repo")
_TAKES_VALUE = frozenset(("-b", "-B", "-o", "--push-option", "--depth", "--reason"))

_PUSHED = re.compile(r"^To (\S++)\r?\n[ =!*+-]", re.MULTILINE)
_FETCHED = re.compile(r"^From (\S++)\r?\n[ =!*+-]", re.MULTILINE)
_LISTED = re.compile(r"^(?:origin[ \t]++(?=\S++ \(fetch\))|  Fetch URL: )(\S++)", re.MULTILINE)
_BARE_URL = re.compile(r"^((?:\w++://|[\w.-]++@)\S++)\r?$", re.MULTILINE)
_PAGE = re.compile(
    r'(?:^|^url:\t|"url": ?")(https://[^\s"]{1,300}?)/(?:pull|issues|-/merge_requests)/\d++(?:"|\r?$)',
    re.MULTILINE,
)
_HOME_PAGE = re.compile(r'"url": ?"(https://[^\s"/]++/[^\s"/]++/[^\s"/]++)"')
# How GitHub and GitLab answer a push to a repository's old name.
_NEW_LOCATION = re.compile(
    r"^remote: (?:This repository moved\. Please use the new location:|Please update your Git remote:)"
    r"(?:\s++remote:)++ ++(?:git remote set-url origin )?(\S++)",
    re.MULTILINE,
)
_WORKTREE_ROW = re.compile(
    r"^(?:worktree (?=/|\w:)([^\r\n]++)"
    r"|((?:/|\w:)[^\r\n]{0,400}?)(?<! ) ++(?:[0-9a-f]{7,64} [\[(]|\(bare\)))",
    re.MULTILINE,
)
_MAX_WORKTREES = 64


def clues(command: str, output: str) -> list[tuple[str, str]]:
    """Return ("remote", project id) and ("worktree", path) pairs. A path may be relative.

    A renamed repository also gives ("moved", the old id and the new with a space between).
    """
    if not ("git " in command or "gh " in command or "glab " in command) or not _RELEVANT.search(command):
        return []
    calls = list(_calls(command))
    if any(map(_may_use_another_repository, calls)):
        return []
    remotes: set[str | None] = set()
    worktrees: list[str] = []
    for words in calls:
        if pattern := _remote_pattern(words):
            remotes.update(map(from_remote, pattern.findall(output)))
        elif words[:2] == ["git", "worktree"]:
            worktrees += _worktrees(_operands(words[2:]), output)
    # Submodules and hooks print other repositories in the same form.
    found = [(REMOTE, remote) for remote in remotes if remote] if len(remotes) == 1 else []
    if found and (notice := _NEW_LOCATION.search(output)) and (new := from_remote(notice[1])):
        found.append((MOVED, f"{found[0][1]} {new}"))
    return found + [(WORKTREE, path) for path in dict.fromkeys(worktrees)][:_MAX_WORKTREES]


def _calls(command: str) -> Iterator[list[str]]:
    """The words of each simple command, without redirections, wrappers and git's own options."""
    words: list[str] = []
    for token in [*_TOKEN.findall(_without_heredocs(command).replace("\\\n", " ")), ";"]:
        if token in _SEPARATORS:
            if words:
                yield words
            words = []
        elif token.startswith(_OTHER_REPOSITORY):
            yield ["cd"]  # It has the same effect as changing folder.
        elif not words and (token in _PREFIXES or "=" in token or token[0].isdigit()):
            continue
        elif token != "--no-pager" and not token.lstrip("12").startswith((">", "<")):
            words.append(token.strip("\"'"))


def _without_heredocs(command: str) -> str:
    kept: list[str] = []
    closing = None
    for line in command.split("\n"):
        if closing is None:
            kept.append(line)
            closing = opening[1] if (opening := _HEREDOC.search(line)) else None
        elif line.strip() == closing:
            closing = None
    return "\n".join(kept)


def _operands(words: list[str]) -> list[str]:
    pairs = zip(["", *words], words, strict=False)
    return [word for before, word in pairs if not word.startswith("-") and before not in _TAKES_VALUE]


def _may_use_another_repository(words: list[str]) -> bool:
    if words[0] == "git":
        verb, *rest = _operands(words[1:]) or [""]
        if verb in ("push", "pull", "fetch"):
            return rest[:1] not in ([], ["origin"]) or "-C" in words or (verb != "push" and "--all" in words)
        return words[1:2] == ["-C"] or verb in ("clone", "submodule", "subtree")
    if words[0] in ("gh", "glab"):
        return any(word.startswith(("-R", "https://", "http://")) for word in words)
    return words[0].lower() in _CHANGES_FOLDER


def _remote_pattern(words: list[str]) -> re.Pattern[str] | None:
    """The pattern that finds the remote's URL in this command's output, if it prints one."""
    match words:
        case ["git", "push", *_]:
            return _PUSHED
        case ["git", "fetch" | "pull", *_]:
            return _FETCHED
        case ["git", "remote", "-v" | "--verbose"] | ["git", "remote", "show", "origin"]:
            return _LISTED
        case ["git", "remote", "get-url", "origin"] | ["git", "config", *_, "remote.origin.url"]:
            return _BARE_URL
        case ["gh", "pr" | "issue", "create" | "view" | "edit" | "list", *_] | ["glab", "mr", "create", *_]:
            return _PAGE
        case ["gh", "repo", "view", "--json", *_]:
            return _HOME_PAGE
    return None


def _worktrees(operands: list[str], output: str) -> list[str]:
    match operands:
        case ["list", *_]:
            return [porcelain or plain for porcelain, plain in _WORKTREE_ROW.findall(output)]
        case ["add", path, *_] if "HEAD is now at" in output and not set(path) & set("$~`*"):
            return [path]
    return []
