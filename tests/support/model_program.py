"""The fake agent CLI that `model_stand_ins` installs: it logs each call and gives the scripted reply."""

import fcntl
import json
import os
import subprocess
import sys
from pathlib import Path

PROBES = {
    "--help": "--safe-mode",
    "chat --help": "--query QUERY",
    "agent exec --help": "--config --message-file",
    "features list": "shell_tool  stable  true\nhooks  stable  true",
    "debug models": json.dumps({"models": [{"slug": "large", "tool_mode": "code"}]}),
    "config get disabledProviders --json": json.dumps({"value": []}),
}
STATUSES = ("auth status", "login status", "status")
LOGINS = ("auth login", "login", "login --with-api-key", "model", "models auth login")
LOGOUTS = ("auth logout", "logout")
FAILURES = {
    "limit": "You've hit your usage limit.",
    "login": "HTTP 401: Unauthorized",
    "error": "HTTP 500: the server fell over",
}


def main(agent, folder):
    argv, stdin = sys.argv[1:], sys.stdin.buffer.read().decode()
    started = {"argv": argv, "stdin": stdin, "env": dict(os.environ), "cwd": os.getcwd()}
    words = " ".join(argv)
    if words in (*PROBES, *STATUSES, *LOGINS, *LOGOUTS):
        _append_to_log(folder / "commands", started)
        sys.exit(_run_subcommand(agent, words, folder / "login"))
    prompt = next((word.removeprefix("--query=") for word in argv if word.startswith("--query=")), stdin)
    files = {path.name: path.read_text() for path in Path.cwd().parent.iterdir() if path.is_file()}
    earlier = _append_to_log(
        folder / "calls", started | {"prompt": prompt, "files": files, "in_cwd": os.listdir()}
    )
    replies = json.loads((folder / "replies").read_text())
    reply = _choose_reply(replies, prompt, [call["prompt"] for call in earlier])
    outage = reply.get("outage") if (folder / "login").exists() else "login"
    if outage == "hang":
        child = subprocess.Popen(["/bin/sh", "-c", "trap '' TERM; exec sleep 600"])
        _append_to_log(folder / "hung", [os.getpid(), child.pid])
        child.wait()
    if outage:
        _fail(agent, FAILURES.get(outage, "interrupted"))
        sys.exit(1)
    _answer(agent, reply["text"])


def _append_to_log(path, entry):
    """Returns the log's earlier entries, after appending this one."""
    with path.open("a+") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        log.seek(0)
        earlier = [json.loads(line) for line in log]
        print(json.dumps(entry), file=log)
    return earlier


def _choose_reply(replies, prompt, earlier):
    def matched(text):
        return next((reply for reply in replies if "when" in reply and reply["when"] in text), None)

    in_turn = [reply for reply in replies if "when" not in reply] or replies[-1:]
    turn = sum(not matched(text) for text in earlier)
    return matched(prompt) or in_turn[min(turn, len(in_turn) - 1)]


def _run_subcommand(agent, words, login):
    """Returns the exit code of a login, logout, status check or probe, after carrying it out."""
    if words in LOGINS:
        login.touch()
    elif words in LOGOUTS:
        login.unlink(missing_ok=True)
    elif words in PROBES:
        print(PROBES[words])
    elif agent == "claude-code":
        print(json.dumps({"loggedIn": login.exists(), "authMethod": "claude.ai"}, indent=2))
    else:
        print("Logged in using ChatGPT" if login.exists() else "Not logged in", file=sys.stderr)
    return int(words in STATUSES and not login.exists())


def _answer(agent, text):
    usage = {"input_tokens": 100, "output_tokens": 20}
    forms = {
        "claude-code": [{"is_error": False, "result": text, "usage": usage}],
        "codex": [
            {"type": "item.completed", "item": {"type": "agent_message", "text": text}},
            {"type": "turn.completed", "usage": usage},
        ],
        "copilot": [{"type": "assistant.message", "data": {"content": text}}],
        "cursor": [{"is_error": False, "result": text, "usage": {"inputTokens": 100, "outputTokens": 20}}],
        "opencode": [{"type": "text", "part": {"type": "text", "text": text}}],
        "gemini": [
            {"response": text, "stats": {"models": {"flash": {"tokens": {"prompt": 100, "candidates": 20}}}}}
        ],
        "openclaw": [{"ok": True, "final": text, "usage": {"input": 100, "output": 20}}],
    }
    print("\n".join(map(json.dumps, forms[agent])) if agent in forms else text)


def _fail(agent, message):
    forms = {
        "claude-code": {"subtype": "success", "is_error": True, "result": message},
        "codex": {"type": "turn.failed", "error": {"message": message}},
        "opencode": {"type": "error", "error": {"name": "APIError", "data": {"message": message}}},
        "openclaw": {"ok": False, "final": "", "error": {"message": message}},
    }
    if agent in forms:
        print(json.dumps(forms[agent]))
    else:
        print(message, file=sys.stdout if agent == "hermes" else sys.stderr)
