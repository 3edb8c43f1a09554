"""A repository's offer targets. Until `queue trust`, they run no command and write no file outside it."""

import os
from hashlib import sha256
from pathlib import Path

from rem_reflect import reminders
from rem_reflect.host import offer_config, processes
from rem_reflect.host.files import decoded
from rem_reflect.proposals import Proposal, offers
from rem_reflect.store import notes

from .. import own_project
from ..context import Context
from ..refusal import Refused, granted

# A write runs inside its verdict's transaction, and other commands wait 30 seconds for that.
_TIMEOUT_SECONDS = 25
_MOST_CONFIG_BYTES = 1 << 20


class CommandFailed(Refused):
    pass


class Targets:
    def __init__(self, context: Context, path: str) -> None:
        self._context, self.path, self.root = context, path, Path(path).parent
        if not os.path.isfile(path) or os.path.getsize(path) > _MOST_CONFIG_BYTES:
            raise Refused(f"{path} is gone, or is not a config file.")
        content = Path(path).read_bytes()
        self.text, self._digest = decoded(content), sha256(content).hexdigest()
        self.config = granted(offers.read_config(self.text, path))

    @classmethod
    def here(cls, context: Context) -> "Targets | None":
        if (path := offer_config.find(".")) is None:
            return None
        own_project.check_config(context.db, path)
        return cls(context, path)

    @classmethod
    def needed(cls, context: Context) -> "Targets":
        if found := cls.here(context):
            return found
        raise Refused(
            f"There is no {offer_config.FILE_NAME} here or above. `rem-reflect queue init` writes one."
        )

    @property
    def is_trusted(self) -> bool:
        return notes.get(self._context.db, f"trusted {self.path}") == self._digest

    def trust(self) -> None:
        notes.put(self._context.db, f"trusted {self.path}", self._digest)

    def of(self, proposal: Proposal) -> offers.Target:
        return self.config.targets[granted(self.config.target_named(offers.offer_of(proposal).target))]

    def file(self, relative: str) -> Path:
        """The path of a Markdown or queue file. One outside the repository, or of another type, needs trust.

        Symbolic links are resolved first, since a cloned repository can contain its own.
        """
        path, root = (self.root / relative.replace("\0", "")).resolve(), self.root.resolve()
        is_inside = path.is_relative_to(root) and ".git" not in map(str.lower, path.relative_to(root).parts)
        if not (is_inside and path.suffix.lower() in (".md", ".mdc", ".markdown", ".txt", ".jsonl")):
            self._need_trust(f"names {path}")
        return path

    def fingerprint(self, proposal: Proposal) -> str | None:
        """A hash of what the target holds at the offer's place. None if the target has no way to tell."""
        target = self.of(proposal)
        if target.builtin:
            path = self.file(target.path)
            entry = reminders.bullet_in(path.read_bytes(), ref_of(proposal)) if path.is_file() else None
            text = (entry or "").partition("** — ")[2]
            return offers.fingerprint("\n".join(line.strip() for line in text.split("\n")))
        try:
            return (
                offers.fingerprint(self.run(target.fingerprint, proposal)[0]) if target.fingerprint else None
            )
        except CommandFailed:
            return offers.fingerprint("")

    def check(self, proposal: Proposal) -> None:
        """Refuses an offer whose words would be more than text to one of its target's commands."""
        for command in self.of(proposal).commands.values():
            _check_values(command, proposal)

    def run(self, template: str, proposal: Proposal | None = None, stdin: str = "") -> tuple[str, str]:
        """Runs a command from the config, and returns its standard output and standard error."""
        self._need_trust("has a command to run")
        if proposal:
            _check_values(template, proposal)
        line, variables = offers.shell_line(template, _values(proposal)) if proposal else (template, {})
        environment = os.environ | variables
        done = processes.run(
            ["sh", "-c", line], stdin=stdin.encode(), env=environment, cwd=self.root, timeout=_TIMEOUT_SECONDS
        )
        out, err = decoded(done.stdout), decoded(done.stderr)
        if done.code or done.timed_out:
            ending = (
                f"did not end in {_TIMEOUT_SECONDS} seconds" if done.timed_out else f"exited with {done.code}"
            )
            raise CommandFailed(f"`{template}` {ending}. {(out + err).strip()}".strip())
        return out, err

    def _need_trust(self, what: str) -> None:
        if not self.is_trusted:
            raise Refused(f"{self.path} {what}. Read it, then allow that with `rem-reflect queue trust`.")


def ref_of(proposal: Proposal) -> str:
    return offers.offer_of(proposal).ref or proposal.trigger


def _check_values(command: str, proposal: Proposal) -> None:
    if fault := offers.fault_in_values(command, _values(proposal)):
        raise Refused(f"`{command}` {fault}")


def _values(proposal: Proposal) -> dict[str, str]:
    offer = offers.offer_of(proposal)
    named = {"id": proposal.id, "title": proposal.trigger, "ref": ref_of(proposal)}
    named |= {
        "kind": offer.kind,
        "agent": offer.agent,
        "target": offer.target,
        "session": offer.session,
    }
    return {name: value.replace("\0", "") for name, value in named.items()}
