"""What each agent's module offers. Hooks never import this file, because `typing` is slow to load."""

from typing import Protocol

from .._model import Chat, Request


class Contract(Protocol):
    EVENTS: dict[str, str]
    """The agent's name for each of our events that it has.

    Ours are `session-start`, `prompt`, `before-tool`, `after-tool`, `tool-failed` and `stop`. Checks take a
    call's result from `after-tool` or `tool-failed`, by `Request.call` and `Request.failed`. Where an agent
    has `after-tool`, an edit counts only once its result has come, since the owner may have refused it. So
    checks with `before` need that hook on the same tools as `before-tool`. An agent whose subagents fire no
    prompt hook has `subagent-start`.
    """
    CAP: int
    """The most text, as `size` measures it, that the agent passes on whole."""
    ALWAYS_ANSWERS_JSON: bool
    """The answer must be JSON even when the hook got no input, or failed."""
    NEEDS_FOLDER_NOTED: bool
    """The agent's transcripts do not name the session's folder, so the hook must write it down."""

    def size(self, text: str, /) -> int:
        """The length of `text` as the agent counts it."""

    def request(self, payload: dict[str, object]) -> Request:
        """The agent's JSON input, in the form that all agents share."""

    def answer(self, event: str, text: str) -> str:
        """The output that gives `text` to the agent. With no text, the output that changes nothing.

        For `stop`, it is the output that sends the agent back to work, with `text` as its instruction.
        """

    def chat_on(self, platform: str, sender: str) -> Chat | None:
        """The chat of a session that is recorded so. Only an agent with a `chat_lookup` needs it."""

    def refusal(self, reason: str) -> str:
        """The output that stops a tool call. Only an agent with a `before-tool` event needs it."""
