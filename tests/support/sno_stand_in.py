"""A strict stand-in for the closed `sno` program. It rejects any call that breaks the protocol."""

import json
import sys
from pathlib import Path

MODES = ("local-first", "agent-native", "rem-enhanced")
_SHIPPED = {
    "R2": ("off", "host", "host"),
    "R3": ("off", "sno-gpu", "sno-gpu"),
    "R4": ("off", "sno-gpu", "sno-gpu"),
    "R5": ("host", "off", "off"),
}


class Sno:
    def __init__(self, folder):
        self.folder = folder

    def set(self, **values):
        """`consent`, or `heartbeat`, the text of its list."""
        for name, value in values.items():
            (self.folder / name).write_text(value)

    def script(self, command, replies):
        """Each is {"reply": ...}, {"error": code}, {"stdout": text} or {"hang": true}; the last repeats."""
        (self.folder / f"{command}.script").write_text(json.dumps(replies))

    @property
    def calls(self):
        log = self.folder / "calls"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    def called(self, *words):
        return [call for call in self.calls if call["argv"][: len(words)] == list(words)]

    @property
    def requests(self):
        return [json.loads(call["stdin"]) for call in self.called("rem", "judge")]

    @property
    def rejections(self):
        return [call["rejected"] for call in self.calls if call["rejected"]]


def install_sno(machine, mode="rem-enhanced", consent="full", rows=None):
    programs, folder = machine.folder / "sno-program", machine.folder / "sno-program" / "state"
    folder.mkdir(parents=True, exist_ok=True)
    source = "\n".join(
        Path(__file__).with_name(name).read_text() for name in ("sno_schema.py", "sno_program.py")
    )
    source = source.replace("from .sno_schema import", "# In one file with the schema:")
    (programs / "sno").write_text(f"#!{sys.executable} -IS\n{source}\nmain(Path({str(folder)!r}))\n")
    (programs / "sno").chmod(0o755)
    if str(programs) not in machine.env["PATH"].split(":"):
        machine.env["PATH"] = f"{programs}:{machine.env['PATH']}"
    table = {row: dict(zip(MODES, cells, strict=True)) for row, cells in _SHIPPED.items()}
    table |= {row: dict.fromkeys(MODES, cell) for row, cell in (rows or {}).items()}
    (machine.home / ".sno").mkdir(exist_ok=True)
    settings = {"mode": mode, "modelCalls": table, "encryptionKey": "never-to-be-repeated"}
    (machine.home / ".sno" / "settings.json").write_text(json.dumps(settings))
    sno = Sno(folder)
    sno.set(consent=consent)
    return sno
