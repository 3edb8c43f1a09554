"""Judges a request against the checks of each project and worktree that it reaches."""

import os
from collections.abc import Callable

from rem_reflect import checks, recall, shell
from rem_reflect.host import command_folders, git
from rem_reflect.recall import FileEdit, Request, Rule

_MAX_FOLDERS = 32
_LARGEST_FILE = 4 << 20


class Judge:
    """Collects the breaks and the notes of one request. The three functions that it is given read the store."""

    def __init__(
        self,
        request: Request,
        state: str,
        project_at: Callable[[str], str],
        rules_of: Callable[[str], list[Rule]],
        sentences_elsewhere: Callable[[str], list[str]],
    ) -> None:
        self._request, self._state = request, state
        self._project_at, self._rules_of = project_at, rules_of
        self._sentences_elsewhere = sentences_elsewhere
        # Git's folders are found by their real paths, so the request's must be real too.
        self._cwd = _real(request.cwd)
        self._root = git.working_tree(self._cwd) or self._cwd
        self._project = project_at(request.cwd)
        self._rules = recall.parsed(rules_of(self._project))
        self.broken: list[tuple[Rule, checks.Outcome]] = []
        self.notes = ""

    def start(self) -> None:
        self._hear(checks.Start(root=self._root))

    def prompt(self) -> None:
        self._hear(checks.Prompt(root=self._root))
        for name in recall.skills_named(self._request.prompt):
            self._hear(checks.Skill(name, root=self._root))

    def finish(self) -> None:
        self._hear(checks.Finish(root=self._root))

    def failure(self) -> None:
        self._hear(checks.Result(False, call=self._request.call))

    def call(self) -> None:
        request = self._request
        for edit in request.edits:
            self._edit(edit)
        if request.skill:
            self._hear(checks.Skill(request.skill, call=request.call, root=self._root))
        if request.command and not request.other_tool:
            if self._any_check_names_command():
                self._command()
            for name in recall.skills_read(request.command):
                self._hear(checks.Skill(name, call=request.call, root=self._root))

    def _hear(self, event: checks.Event, keep: Callable[[checks.Outcome], bool] = bool) -> None:
        judgement = checks.judge(list(self._rules), self._state, event)
        self.notes += judgement.note
        self.broken += [
            (rule, each) for each in judgement.breaks if keep(each) for rule in self._rules[each.check]
        ]

    def _edit(self, edit: FileEdit) -> None:
        folder, name = os.path.split(os.path.join(self._cwd, os.path.expanduser(edit.path)))
        path = os.path.join(_real(folder), name) if os.path.isabs(self._cwd) else edit.path
        looks_at_text = any(check.text for check in self._rules)
        removed = _text_of(path) if edit.whole and looks_at_text else edit.removed
        root = self._worktree_at(folder) or self._root
        self._hear(checks.Edit(path, edit.added, removed=removed, call=self._request.call, root=root))

    def _worktree_at(self, folder: str) -> str | None:
        """The working tree around `folder`, if it is one of the session's project."""
        tree = git.working_tree(folder)
        return tree if tree and (tree == self._root or self._project_at(tree) == self._project) else None

    def _any_check_names_command(self) -> bool:
        """False if no check of any project can have a say. Then the line need not be parsed."""
        event = checks.Command(self._request.command)
        if checks.matters(list(self._rules), event):
            return True
        others = map(checks.parse, self._sentences_elsewhere(self._project))
        return any(isinstance(each, checks.Check) and checks.matters([each], event) for each in others)

    def _command(self) -> None:
        """Each part of a line answers to the checks of the folder where it runs."""
        calls = shell.parse(self._request.command)
        folders = list(dict.fromkeys(call.folder for call in calls))[:_MAX_FOLDERS]
        places = {folder: self._place_of(folder) for folder in folders}
        home = (self._project, self._root)
        for place in dict.fromkeys([home, *places.values()]):
            here = {" ".join(call.words) for call in calls if places.get(call.folder) == place}
            away = {" ".join(call.words) for call in calls} - here
            self._command_at(*place, here, away)

    def _command_at(self, project: str, root: str, here: set[str], away: set[str]) -> None:
        request = self._request
        powershell = request.tool.lower() == "powershell"
        event = checks.Command(
            request.command, call=request.call, root=root, folder=self._cwd, powershell=powershell
        )
        if project == self._project:
            self._hear(event, lambda outcome: outcome.subject not in away)
            return
        # What the session did in that project is unknown, so only the command itself is judged.
        rules = recall.parsed(self._rules_of(project))
        breaks = checks.judge(list(rules), "", event).breaks
        self.broken += [(rule, each) for each in breaks if each.subject in here for rule in rules[each.check]]

    def _place_of(self, folder: str | None) -> tuple[str, str]:
        """The project and root of a command's folder. In an unknown one, only checks for all projects hold."""
        if folder is None:
            return "", self._root
        if not (path := command_folders.elsewhere(self._cwd, folder)):
            return self._project, self._root
        if tree := self._worktree_at(path):
            return self._project, tree
        return self._project_at(path), self._root


def _real(path: str) -> str:
    return os.path.realpath(path) if os.path.isabs(path) else path


def _text_of(path: str) -> str:
    """What a file holds before it is written anew, or "" if there is no such file."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return file.read(_LARGEST_FILE).decode(errors="replace")
