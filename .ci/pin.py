"""Resolve every dependency afresh and write the exact versions into pyproject.toml."""

import re
import subprocess
import sys
from pathlib import Path

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
PINS = re.compile(r"^constraint-dependencies = \[\n.*?^\]\n", re.MULTILINE | re.DOTALL)


def with_pins(text: str, pins: list[str]) -> str:
    rows = "".join(f'    "{pin}",\n' for pin in pins)
    return PINS.sub(lambda _: f"constraint-dependencies = [\n{rows}]\n", text)


def main(uv: str) -> None:
    original = final = PYPROJECT.read_text()
    try:
        PYPROJECT.write_text(with_pins(original, []))
        subprocess.run([uv, "lock", "--upgrade"], check=True)
        flags = ["--all-extras", "--all-groups", "--no-hashes", "--no-emit-workspace", "--no-annotate"]
        listing = subprocess.check_output([uv, "export", "--no-header", *flags], text=True)
        final = with_pins(original, [line for line in listing.splitlines() if "==" in line])
    finally:
        PYPROJECT.write_text(final)


if __name__ == "__main__":
    main(sys.argv[1])
