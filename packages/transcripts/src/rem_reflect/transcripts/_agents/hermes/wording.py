"""Tells the owner's words from Hermes's own, which it stores in `user` rows with no column to mark them.

- Hermes opens its text with a note in square brackets.
- A preface, such as an image's description, is such a note with the owner's message after it.
- Any other note that is a phrase on a line of its own heads a notice: a subagent's report, a goal's reminder,
  a job's output. A person's `[WIP] fix it` or `[tool.ruff]` has another shape.
- The files that `@file` names are appended under a heading.
"""

import re

_PREFACE = re.compile(
    r"\[(?:System note:(?! The following is recalled)|Note: model was|USER INITIATED SKILLS RELOAD"
    r"|(?:The user|User) (?:attached|sent) |If you need a closer look|You can examine it"
    r"|Voice (?:input|channel now)|Triggering message id)"
    r"(?:[^\[\]\n]*+\]|.*?\](?=\n\n|\n\[|\Z))\s*+",
    re.DOTALL,
)
_HEADING = re.compile(r"\[[A-Z][^\s\]]*+(?: [^\s\]]++){2,}+\](?:\n|\Z)")
_OTHER_NOTICES = (
    *("[System:", "[SYSTEM:", "[System note:", "[IMPORTANT:", "[Your active task list", "[ASYNC DELEGATION"),
    *("[Continuing toward", "[Background process ", "[Delivered from ", "[Cron delivery:", "[/learn]"),
    "[Session was just handed off",
    "You've reached the maximum number of tool-calling iterations",
    "You just executed tool calls but returned an",
    "(The user sent a message with no text content)",
)
_APPENDED = re.compile(r"(?:\A|\n\n)--- (?:Attached Context|Context Warnings) ---\n")
_PLACEHOLDER = re.compile(r"\[(?:Pasted text #\d|Image attached(?: at)?: )[^\]\n]{0,1000}\]")
_WORKERS_TASK = re.compile(r"work kanban task \S+")


def without_prefaces(text: str) -> str:
    start = 0
    while preface := _PREFACE.match(text, start):
        start = preface.end()
    return text[start:]


def owner_words(text: str) -> str:
    """The part of a `user` row that a person wrote. Empty for a notice."""
    text = _APPENDED.split(without_prefaces(text), maxsplit=1)[0]
    text = _PLACEHOLDER.sub("", text).strip()
    is_notice = _HEADING.match(text) or text.startswith(_OTHER_NOTICES) or starts_worker(text)
    return "" if is_notice else text


def starts_worker(text: str) -> bool:
    """Whether this is the prompt with which the kanban dispatcher starts an agent."""
    return bool(_WORKERS_TASK.fullmatch(text))
