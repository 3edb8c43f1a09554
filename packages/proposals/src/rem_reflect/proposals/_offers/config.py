"""A repository's `.semimem.toml`: where accepted offers go."""

from typing import Literal

import msgspec
from msgspec import Struct
from returns.result import Failure, Result, Success

from .._model import Refusal
from .commands import fault_in_command


class Target(Struct, frozen=True):
    description: str = ""
    builtin: Literal["markdown"] | None = None
    path: str = ""
    heading: str = "## Memory"
    write: str = ""
    writer: Literal["agent"] | None = None
    instructions: str = ""
    fingerprint: str = ""
    discard: str = ""

    @property
    def kind(self) -> str:
        return self.builtin or self.writer or "command"

    @property
    def commands(self) -> dict[str, str]:
        return {"write": self.write, "fingerprint": self.fingerprint, "discard": self.discard}


class Importer(Struct, frozen=True):
    name: str
    command: str
    target: str | None = None


class Config(Struct, frozen=True):
    targets: dict[str, Target] = {}
    default_target: str | None = None
    queue: str = ".semimem/queue.jsonl"
    mode: Literal["interactive", "unattended"] = "interactive"
    importers: list[Importer] = []

    def target_named(self, name: str | None) -> Result[str, Refusal]:
        name = name or self.default_target or next(iter(self.targets))
        if name in self.targets:
            return Success(name)
        return Failure(Refusal(f"There is no target {name!r}. The targets are: {', '.join(self.targets)}."))


def read_config(text: str, path: str) -> Result[Config, Refusal]:
    try:
        config = msgspec.toml.decode(text, type=Config)
    except (msgspec.DecodeError, RecursionError) as error:
        return Failure(Refusal(f"{path} is not valid: {error}."))
    if not config.targets:
        return Failure(Refusal(f"{path} has no [targets.NAME] table."))
    for name, target in config.targets.items():
        if not (target.path if target.builtin else target.writer or target.write):
            needs = '`builtin = "markdown"` with a `path`, a `write` command, or `writer = "agent"`'
            return Failure(Refusal(f"The target {name!r} in {path} needs {needs}."))
        for key, command in target.commands.items():
            if fault := fault_in_command(command):
                return Failure(Refusal(f"The `{key}` of the target {name!r} in {path} {fault}"))
    return Success(config)
