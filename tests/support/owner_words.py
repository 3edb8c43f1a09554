"""Builds histories in which only the owner's words matter."""

from rem_reflect.lessons._model import Call, Said, Session
from rem_reflect.lessons._words import draft, notice


def session(number, *prompts, automated=False, edits=True):
    """A session on day `number`, in which the agent edits a file after each prompt."""
    at = number * 86400.0
    said = tuple(Said(10 * i + 1, at + i, text) for i, text in enumerate(prompts))
    calls = tuple(Call(one.line + 1, one.at, "Edit", "edit", "app.py") for one in said if edits)
    return Session("codex", f"s{number}", f"s{number}.jsonl", "/app", said, calls, automated)


def drafts_of(*sessions):
    return draft([notice(one) for one in sessions])


def history(*conversations):
    return drafts_of(*(session(number, *prompts) for number, prompts in enumerate(conversations)))


def follow_ups(*prompts):
    """Drafts when each prompt follows the opening question of a session of its own."""
    return history(*(("why is it slow?", prompt) for prompt in prompts))
