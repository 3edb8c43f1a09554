"""Reads the tools by which agents ask the owner a question or put up a plan, and the owner's answers."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, ValidationError, convert

from ._events import ANSWER_KEY_END, Prompt, Told, ToldKind, ToolCall


class _Option(Struct):
    label: str = ""
    description: str | None = None


class _Question(Struct):
    """One question, or several under `questions`. Agents differ only in the names of the fields."""

    question: str | None = None
    prompt: str | None = None
    options: list[_Option | str] | None = None
    choices: list[_Option | str] | None = None
    questions: "list[_Question] | None" = None

    @property
    def offered(self) -> list[_Option]:
        return [_Option(o) if isinstance(o, str) else o for o in self.options or self.choices or ()]


def told_in(call: ToolCall, tools: Mapping[str, ToldKind]) -> list[Told]:
    """The question or the plan that `call` puts to the owner, if its tool is one of `tools`."""
    kind = tools.get(call.tool)
    if kind is None or not call.arguments:
        return []
    text = call.arguments.get("plan") if kind == "plan" else "\n".join(map(_as_text, _questions(call)))
    if not isinstance(text, str) or not text.strip():
        return []
    return [Told(call.session, call.key, call.line, call.at, text.strip(), kind)]


def labels_in(call: ToolCall) -> list[str]:
    """The options that a question offers."""
    return [option.label for question in _questions(call) for option in question.offered]


def answers(
    where: tuple[str, str, int, float | None], picked: Iterable[str], typed: Iterable[str]
) -> list[Prompt]:
    """A Prompt for the options that the owner picked, and one for what they typed."""
    session, key, line, at = where
    prompts = [
        Prompt(session, f"{key}:picked{ANSWER_KEY_END}", line, at, "\n".join(picked).strip(), "choice"),
        Prompt(session, f"{key}:typed{ANSWER_KEY_END}", line, at, "\n".join(typed).strip(), "denial"),
    ]
    return [each for each in prompts if each.text]


def _questions(call: ToolCall) -> list[_Question]:
    try:
        asked = convert(call.arguments, _Question)
    except ValidationError:
        return []
    return asked.questions or [asked]


def _as_text(asked: _Question) -> str:
    options = [f"- {o.label}: {o.description}" if o.description else f"- {o.label}" for o in asked.offered]
    return "\n".join([asked.question or asked.prompt or "", *options])
