"""Every command with a line about it, and the two help pages. It loads no command, so help is quick.

A command's code is the module of its name in `commands`.
"""

VERSION = "0.2.0"
"""The version in pyproject.toml. Asking importlib.metadata takes five times as long as Python's start-up."""

GROUPS = {
    "Learn": {
        "run": "Read new sessions and draft lessons from them",
        "learn": "Have a model read a project's history for more lessons",
        "demo": "See the whole loop on a made-up history",
        "collect": "Read new sessions, and draft nothing",
        "verify": "Check that the store lacks nothing from the transcripts",
        "mine": "Look for patterns, and propose a change for each",
        "weekly": "Collect, verify and mine",
    },
    "Decide": {
        "review": "Accept or reject what was drafted, one key each",
        "queue": "List the proposals that wait for your verdict",
        "show": "Show one proposal with all its quotes",
        "accept": "Accept a proposal; also spelt approve",
        "reject": "Reject a proposal, so that it is not offered again",
        "tbd": "Put a proposal aside to decide later",
        "undo": "Take back a verdict",
        "add": "Write a lesson of your own",
        "edit": "Change a lesson's advice, trigger or check",
        "retire": "Take an accepted lesson out of use",
        "pin": "Have a lesson told in every session",
        "unpin": "Take a lesson's pin away",
        "propose": "Offer something to remember, as agents do",
    },
    "Use": {
        "search": "Find past errors and their fixes, prompts and commands",
        "share": "Write your lessons into AGENTS.md, for your team",
        "mcp": "Serve lessons, search and memory to an MCP client",
        "recall": "Print what a hook would tell an agent",
        "lesson": "Print one accepted lesson with its evidence",
        "lessons": "List the lessons that you have accepted",
        "memory": "Keep facts that all your agents share",
        "slot": "Keep short notes that open every session, once turned on",
    },
    "Look": {
        "status": "See whether everything is working",
        "audit": "Count how often your agents broke your rules",
        "stats": "Count what agents did",
        "receipts": "See whether each lesson's mistake has stopped",
        "report": "Write it all up as one HTML page",
        "sent": "List everything that has left this machine",
    },
    "Set up": {
        "setup": "Connect your agents, and schedule a daily run",
        "uninstall": "Take out what setup installed; your lessons stay",
        "install-hooks": "Print the hook entries, to merge by hand",
        "config": "Show or change a setting",
        "providers": "List the ways to call a model",
        "login": "Log in with an agent's own command",
        "logout": "Log out with an agent's own command",
        "export": "Write your lessons and memories to a file",
        "import": "Merge an export, or take over another store",
        "purge": "Erase something from the store for good",
        "restore": "Rebuild a damaged store from its backups",
    },
}
SUMMARIES = {name: summary for group in GROUPS.values() for name, summary in group.items()}
ALIASES = {"approve": "accept"}
EVERYDAY = (
    *("run", "learn", "review", "setup", "status", "search"),
    *("lessons", "add", "audit", "receipts", "share", "report"),
)
"""The commands that `--help` shows, in the order that an owner meets them."""

_HEAD = """Usage: rem-reflect COMMAND [OPTIONS]

Turn your coding agents' transcripts into lessons, and deliver the ones that
you accept.

Example: rem-reflect run"""
_OPTIONS = {
    "COMMAND --help": "Show a command's options and an example",
    "--help-all": "List every command",
    "--install-completion": "Let Tab complete commands in this shell",
    "--version": "Print the version",
}
_RARE_OPTIONS = {"--show-completion": "Print the completion script, to install by hand"}


def everyday_help() -> str:
    commands = {name: SUMMARIES[name] for name in EVERYDAY}
    return "\n\n".join([_HEAD, _section("Commands", commands), _section("More", _OPTIONS)])


def full_help() -> str:
    sections = GROUPS | {"More": _OPTIONS | _RARE_OPTIONS}
    return "\n\n".join([_HEAD, *(_section(title, rows) for title, rows in sections.items())])


def version_line() -> str:
    return f"rem-reflect {VERSION}"


def _section(title: str, rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join([f"{title}:", *(f"  {name:<{width}}  {text}" for name, text in rows.items())])
