"""Copies the members named in `bundle` into the build, so that this package installs alone."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Bundle(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        destination = "src/rem_reflect" if self.target_name == "sdist" else "rem_reflect"
        for name in self.config["bundle"]:
            # An unpacked sdist holds its copy already.
            if not (root / "src" / "rem_reflect" / name).exists():
                source = root.parent / name / "src" / "rem_reflect" / name
                build_data["force_include"][str(source)] = f"{destination}/{name}"
