"""The report page, as a browser sees it."""

import json
import os
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support.accepted import add_lessons
from support.stories import claude_session, learned

QUIET = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"


@pytest.fixture
def listener():
    """A server on loopback, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def in_browser(machine, path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    flags = [*QUIET.split(), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [chromium, *flags, "--dump-dom", f"file://{path}"]
    return subprocess.run(
        command, env=machine.env, capture_output=True, text=True, timeout=120, check=True
    ).stdout


@pytest.mark.slow
def test_the_page_shows_everything_runs_nothing_and_loads_nothing(machine, listener):
    address, asked = listener
    hostile = f'"><img src="{address}/img"><script>document.body.remove()</script>'
    root, lesson = learned(machine)
    machine.run("accept", lesson)
    claude_session(machine.home, root)
    for _ in range(4):
        claude_session(machine.home, root, ["Deploy it", *[("make deploy", 2, "No rule to make target")] * 5])
    machine.run("mine")
    add_lessons(machine, {"status": "pending", "advice": hostile, "trigger": hostile, "project": hostile})
    dom = in_browser(machine, machine.json("report")["path"])
    sections = dict(re.findall(r'<section id="(\w+)">(.*?)</section>', dom, re.DOTALL))
    assert list(sections) == ["mistakes", "proposals", "receipts", "audit", "tokens", "findings", "sent"]
    assert "pnpm vitest run" in sections["mistakes"]
    assert "&lt;script&gt;" in sections["proposals"]
    assert "<svg" in sections["receipts"]
    assert "<svg" in sections["tokens"]
    assert "Bash calls by claude-code failed" in sections["findings"]
    assert asked == []

    (control := machine.folder / "control.html").write_text(hostile)
    in_browser(machine, control)
    assert asked == ["/img"]


def test_an_empty_store_says_that_it_has_not_looked(machine):
    with open(json.loads(machine.run("report", "--json").stdout)["path"]) as page:
        assert "Not looked yet" in page.read()


def test_a_file_of_the_owners_is_not_replaced(machine):
    (own := machine.home / "index.html").write_text("mine")
    machine.run("report", "--output", own, code=1)
    assert own.read_text() == "mine"
