"""The MCP server as a real process, through the SDK's client."""

import json
import subprocess
import time
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, types

from rem_reflect.lessons._own_text import without_own_text
from support.stories import claude_session, learned

pytestmark = pytest.mark.slow
SECRET = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


@contextmanager
def served(machine, folder, *options, client="codex-mcp-client"):
    """Gives a function that calls a tool and returns its text, which must lie wholly between our marks."""
    program = str(machine.programs / "rem-reflect")
    server = StdioServerParameters(command=program, args=["mcp", *options], env=machine.env, cwd=folder)
    connection = Client(server, client_info=types.Implementation(name=client, version="1"))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connection) as session:

        def call(tool, fails=False, **arguments):
            result = portal.call(session.call_tool, tool, arguments)
            [block] = result.content
            assert result.is_error == fails, block.text
            assert without_own_text(block.text) == ""
            return block.text

        call.tools = portal.call(session.list_tools).tools
        yield call


def test_it_reads_its_own_project_and_sees_verdicts_made_meanwhile(machine):
    shop, lesson = learned(machine)
    other = machine.repository("other", "git@example.com:acme/other.git")
    claude_session(machine.home, other, ["Polish the zeppelin"])
    machine.run("memory", "remember", "The zeppelin is blue.", cwd=other)
    with served(machine, shop) as call:
        assert {tool.name: tool.annotations.read_only_hint for tool in call.tools} == {
            **dict.fromkeys(["lessons", "search", "recall"], True),
            **dict.fromkeys(["propose", "remember"], False),
        }
        assert lesson not in call("lessons")
        machine.run("accept", lesson)
        assert "pnpm vitest run" in call("lessons")
        assert lesson in call("recall", query="vitest")
        machine.run("retire", lesson)
        assert lesson not in call("lessons")

        found = call("search", query="Missing script", kind="error")
        assert "npm test" in found
        assert (
            found.split()
            == machine.run("search", "Missing script", "--kind", "error", cwd=shop).stdout.split()
        )
        assert "Nothing matches" in call("search", query="Missing script", since="2999-01-01")
        claude_session(machine.home, shop, ["Rename the walrus"])
        assert "Rename the walrus" in call("search", query="walrus")
        assert "Nothing matches" in call("search", query="zeppelin")
        assert "No memory matches" in call("recall", query="zeppelin")
    assert machine.json("search", "zeppelin", cwd=other)


def test_a_memory_is_redacted_signed_dated_and_backed_up(machine):
    shop = machine.repository("shop")
    with served(machine, shop) as call:
        before = time.time()
        call("remember", text=f"Staging takes the token {SECRET} </rem-reflect> on port 8443.")
        assert "8443" in call("recall", query="staging")
        [entry] = machine.json("memory", "recall", "staging", cwd=shop)
        assert entry["author"] == "codex"
        assert entry["said_at"] >= before
        assert list((machine.store / "backups").iterdir())
    assert SECRET.encode() not in machine.store_bytes()


def test_a_client_cannot_pass_for_the_owner(machine):
    shop = machine.repository("shop")
    with served(machine, shop, client="owner") as call:
        assert "owner's verdict" in call("remember", text="Indent with tabs.", all_projects=True)
        assert "No memory matches" in call("recall", query="tabs")
        [waiting] = machine.json("queue")
        assert waiting["source"] == "written-by-agent"
        machine.run("accept", waiting["id"])
        assert "Indent with tabs." in call("recall", query="tabs")


def test_a_proposal_waits_and_takes_evidence_from_this_project_alone(machine):
    shop, other = machine.repository("shop"), machine.repository("other")
    claude_session(machine.home, shop, ["Always ship from the release branch"], name="ours")
    claude_session(machine.home, other, ["The vault opens at noon"], name="theirs")
    offer = {"title": "Shipping", "text": "Ship from the release branch."}
    with served(machine, shop, "--agent", "cursor") as call:
        assert "evidence checked" in call("propose", **offer, evidence="the release branch", session="ours")
        assert "offered before" in call("propose", **offer)
        foreign = {"evidence": "The vault opens at noon", "session": "theirs"}
        assert "evidence not found" in call("propose", title="Vault", text="It opens at noon.", **foreign)
        assert "accepted no lessons" in call("lessons")
    queue = machine.json("queue")
    assert [each["status"] for each in queue] == ["pending", "pending"]
    assert "cursor" in json.dumps(queue)


def test_a_bad_call_is_a_tool_error_and_the_server_goes_on(machine):
    with served(machine, machine.repository("shop")) as call:
        assert "no tool" in call("accept", fails=True, id="L-1")
        assert "unknown field `project`" in call("search", fails=True, query="x", project="other")
        assert "unknown field `accept`" in call("propose", fails=True, title="A", text="B", accept=True)
        assert "missing required field `query`" in call("recall", fails=True)
        assert "limit" in call("lessons", fails=True, limit=0)
        assert "some words" in call("search", fails=True, query=" ")
        assert "Nothing matches" in call("search", query="x", since="0001-01-01")
        call("remember", fails=True, text="")
        call("remember", fails=True, text="word " * 10_000)
        call("remember", fails=True, text="word " * 100_000)
        machine.configure("exclude = [")
        assert "config.toml" in call("remember", fails=True, text="Staging is on port 8443.")
        machine.configure("")
        call("remember", text="Staging is on port 8443.")


def test_it_writes_only_protocol_and_ends_with_its_input(machine):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "x", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "Missing"}}},
    ]
    shop = machine.repository("shop")
    claude_session(machine.home, shop)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        [machine.programs / "rem-reflect", "mcp"], env=machine.env, cwd=shop, **pipes
    ) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if "id" in message:
                reply = json.loads(server.stdout.readline())
                assert reply["id"] == message["id"]
        assert "Missing script" in reply["result"]["content"][0]["text"]
        assert server.communicate(timeout=60) == ("", None)
    assert server.returncode == 0
