"""What checks take from a prompt or a command besides its plain meaning: new turns, and skills."""

from rem_reflect import shell

from ._blocks import MARK
from ._model import Request

_READERS = ("cat", "sed", "head", "less", "bat", "nl", "type", "get-content")


def starts_turn(request: Request) -> bool:
    """Whether the prompt is the owner's. Some agents submit our own follow-up as a prompt."""
    text = request.prompt.lstrip()
    return not (request.subagent or text.startswith((MARK, "<hook_prompt", "Stop hook feedback:")))


def skills_named(prompt: str) -> list[str]:
    """The skills that the owner calls: `/name` at the start of a prompt, or `$name` anywhere in it."""
    words = prompt.split()
    named = [word for at, word in enumerate(words) if word[0] == "$" or (word[0] == "/" and at == 0)]
    return list(dict.fromkeys(word[1:].rstrip(".,") for word in named))


def skills_read(command: str) -> list[str]:
    """The skills whose `SKILL.md` the line reads, which is how Codex loads one."""
    if "SKILL.md" not in command:
        return []
    readers = (call for call in shell.parse(command) if call.words and call.words[0].lower() in _READERS)
    paths = (word.replace("\\", "/").split("/") for call in readers for word in call.words[1:])
    return [parts[-2] for parts in paths if len(parts) > 1 and parts[-1] == "SKILL.md"]
