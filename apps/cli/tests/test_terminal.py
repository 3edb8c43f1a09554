import io
import json
import sys

from rem_reflect.cli import terminal


def test_a_table_aligns_wide_characters_and_never_wraps_or_reads_markup(capsys):
    long = "word " * 60 + "end"
    terminal.table(["name", "n", "note"], [["项目", 1200, "[bold]a\nb"], ["x", None, long]], indent=2)
    assert capsys.readouterr().out.splitlines() == [
        "  name      n  note",
        "  项目  1,200  [bold]a b",
        f"  x         -  {long}",
    ]


def test_json_is_utf8_on_any_console_and_escapes_control_characters(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    terminal.print_json("项目\x9b")
    assert console.buffer.getvalue() == '"项目\\u009b"\n'.encode()
    assert json.loads(console.buffer.getvalue()) == "项目\x9b"
