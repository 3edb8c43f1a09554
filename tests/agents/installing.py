"""Installs the real CLIs, each at one pinned version in a folder of its own under .tools/agents."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TOOLS = Path(__file__).parents[2] / ".tools" / "agents"


@dataclass(frozen=True)
class Package:
    registry: str
    name: str
    version: str

    @property
    def folder(self):
        return TOOLS / f"{self.name.lstrip('@').replace('/', '-')}-{self.version}"

    @property
    def programs(self):
        return self.folder / ("node_modules/.bin" if self.registry == "npm" else "bin")


def install(packages):
    """Install what is missing, in order: an earlier package is on the PATH of a later one's scripts."""
    path = os.environ["PATH"]
    for package in packages:
        finished = package.folder / ".installed"
        if not finished.exists():
            shutil.rmtree(package.folder, ignore_errors=True)
            package.folder.mkdir(parents=True)
            for command in _commands(package):
                subprocess.run(command, env=os.environ | {"PATH": path}, check=True, timeout=1200)
            finished.touch()
        path = f"{package.programs}{os.pathsep}{path}"


def _commands(package):
    if package.registry == "npm":
        quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
        return [["npm", "install", *quiet, "--prefix", package.folder, f"{package.name}@{package.version}"]]
    uv, wanted = os.environ.get("UV", "uv"), f"{package.name}=={package.version}"
    # Without --no-config, the workspace's own pins would constrain the agent's dependencies.
    return [
        [uv, "venv", "--quiet", "--no-config", "--python", sys.executable, package.folder],
        [
            uv,
            "pip",
            "install",
            "--quiet",
            "--no-config",
            "--compile-bytecode",
            "--python",
            package.folder,
            wanted,
        ],
    ]
