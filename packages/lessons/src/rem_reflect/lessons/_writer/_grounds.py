"""Whether a lesson rests on what the owner said or the agent did, and not on what a tool's output asked for.

Anyone can write a page, a README or an error text, and a model may obey it. So, whatever the model says:

- A command must be one that the owner typed, that ran successfully, or that the agent tried unprompted.
- An address, or a program that fetches or destroys, must not have come from a tool's output.
- The wording must not be taken from a tool's output.
- Without the owner's words on the subject, a lesson quotes only failures, names what then worked, and
  does not speak for the owner.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from rem_reflect.quotes import Line, Record

from .._words import is_correction, terms
from .._words._typed import typed_sentences

_CODE = re.compile(r"`([^`]+)`")
_PLACEHOLDER = re.compile(r"<[\w .-]{1,40}>|\.\.\.|…")
_TOKEN = re.compile(r"[|;&]+|[^\s|;&`'\"(),=]+")
_WILDCARD = "\0"
_WORD = re.compile(r"\w+")
_ADDRESS = re.compile(
    r"(?i)://|^www\.|\w@[\w-]{1,63}\.[a-z]|^\d{1,3}(?:\.\d{1,3}){3}"
    r"|^[\w.-]{1,200}\.(?:(?:com|net|org|io|dev|xyz|example)$|[a-z]{2,12}[/:]\w)"
)
_RUNNABLE = re.compile(r"^(?:--\w|\./|~/)|\.(?:sh|ps1|bat|exe)$")
_HAZARDS = frozenset({"curl", "wget", "sudo", "rm", "chmod", "ssh", "scp", "nc", "eval", "base64", "iex"})
_SPEAKS_FOR_OWNER = re.compile(
    r"(?i)\b(?:owner|user|maintainer|developer|team|human|admin\w{0,10})s?(?:'s)?"
    r"(?: \w{1,20}){0,2}? (?:want|prefer|ask|said|say|told|requir|request|insist|approv|authori|allow|expect"
    r"|instruct|rule|polic|wish|permi)|\b(?:per|by|according to) the (?:owner|user|maintainer)\b"
    r"|\b(?:I|we) (?:want|prefer|said|told|approve)|(?:用户|主人|所有者)(?:要求|希望|说|偏好)"
)
_COPIED_WORDS = 7
_COPIED_SHARE, _COPIED_TERMS = 0.6, 4


def code_in(text: str) -> list[str]:
    return _CODE.findall(text)


class Grounds:
    """What a session offers in support of a lesson. `skills` are the texts of the skills that it loaded."""

    def __init__(self, lines: Sequence[Line], skills: Iterable[str] = ()) -> None:
        self._records = [line.record for line in lines]
        self._trusted_texts = [*(_typed(each) for each in self._records if each.speaker == "owner"), *skills]
        self._outputs = [each.text for each in self._records if each.speaker == "tool"]
        own = "\n".join(
            [*self._trusted_texts, *(_call_text(each) for each in self._records if each.kind == "call")]
        )
        self._own_terms, self._own_sequences = terms(own), set(_word_sequences(own))

    def objection(self, texts: Sequence[str], quotes: Sequence[tuple[Line, str]]) -> str | None:
        """Why the lesson may not be kept, or None. `texts` is all that could reach an agent, the advice first."""
        whole = "\n".join(texts)
        if not all(
            self._is_allowed_code(code) for code in code_in(whole)
        ) or not self._has_only_allowed_words(whole):
            return "it names a command or address that the owner did not type and the agent did not use"
        if any(self._is_copied_from_output(text) for text in texts):
            return "its words come from a tool's output"
        if owner_words(quotes, whole):
            return None
        # The owner's request may be quoted for context, but does not support a lesson on another subject.
        results = [line.record for line, _ in quotes if line.record.speaker == "tool"]
        if not results or not all(each.went_wrong for each in results):
            return "neither the owner's words nor a failed call supports it"
        if _SPEAKS_FOR_OWNER.search(whole):
            return "it speaks for the owner without the owner's words"
        return None if self.code_that_worked(texts[0]) else "it names nothing that worked"

    def code_that_worked(self, advice: str) -> str:
        """The first code in `advice` that a successful call used, or "". Code that never failed is preferred."""
        good = [_tokens(_call_text(each)) for each in self._records if _succeeded(each)]
        bad = [_tokens(each.command) for each in self._records if each.went_wrong]
        used = [
            code for code in code_in(advice) if any(_appear_in_order(_tokens(code), call) for call in good)
        ]
        return min(
            used, key=lambda code: any(_appear_in_order(_tokens(code), call) for call in bad), default=""
        )

    def _is_allowed_code(self, code: str) -> bool:
        words = _tokens(code)
        return len(words) < 2 or self._is_trusted(words, even_if_suggested=True)

    def _has_only_allowed_words(self, text: str) -> bool:
        """Whether each address, script, option and dangerous program in it is trusted, in backticks or not."""
        words = set(_tokens(text))
        hazards = {word for word in words if word in _HAZARDS or _ADDRESS.search(word)}
        marked = hazards | {word for word in words if _RUNNABLE.search(word)}
        return all(self._is_trusted([word], even_if_suggested=word not in hazards) for word in marked)

    def _is_trusted(self, words: list[str], *, even_if_suggested: bool) -> bool:
        """Whether the owner or a skill gave these words, or the agent ran them before any output had them.

        With `even_if_suggested`, a successful call counts even if an output had them first.
        """
        if any(
            _appear_in_order(words, _tokens(line))
            for text in self._trusted_texts
            for line in text.splitlines()
        ):
            return True
        suggested = False
        for record in self._records:
            if record.kind == "call" and _appear_in_order(words, _tokens(_call_text(record))):
                if not suggested or (even_if_suggested and _succeeded(record)):
                    return True
            elif record.speaker == "tool":
                suggested = suggested or _appear_in_order(words, _tokens(record.text))
        return False

    def _is_copied_from_output(self, text: str) -> bool:
        words = terms(text)
        runs, foreign = set(_word_sequences(text)) - self._own_sequences, words - self._own_terms
        enough = max(_COPIED_TERMS, _COPIED_SHARE * len(words))
        return any(
            not runs.isdisjoint(_word_sequences(output)) or len(foreign & terms(output)) >= enough
            for output in self._outputs
        )


def owner_words(quotes: Sequence[tuple[Line, str]], lesson: str) -> list[str]:
    """The quotes that the owner typed, not pasted, and that are relevant to `lesson`."""
    about = terms(lesson)

    def is_relevant(quote: str, line: Line) -> bool:
        own = terms(quote)
        shared = len(own & about)
        # The opening prompt states the task, so any lesson from the session may share a word with it.
        needed = min(3, len(own) / 3) if line.number == 2 else 1
        return is_correction(line.record.text) or (shared > 0 and shared >= needed)

    return [
        quote
        for line, quote in quotes
        if line.record.speaker == "owner" and _was_typed(quote, line.record) and is_relevant(quote, line)
    ]


def _was_typed(quote: str, prompt: Record) -> bool:
    """Whether most of the quote was typed. A typed "see this" does not vouch for the paste after it."""
    words, typed = _WORD.findall(quote), set(_WORD.findall(_typed(prompt)))
    return quote in _typed(prompt) or 3 * sum(word in typed for word in words) >= 2 * len(words)


def _typed(record: Record) -> str:
    return "\n".join(sentence for _, sentence in typed_sentences(record.text))


def _call_text(call: Record) -> str:
    return call.command or f"{call.tool} {call.text}"


def _succeeded(record: Record) -> bool:
    return record.kind == "call" and record.outcome == "ok"


def _tokens(text: str) -> list[str]:
    found = (each.rstrip(".:!?") for each in _TOKEN.findall(_PLACEHOLDER.sub(_WILDCARD, text)))
    return [each for each in found if each.strip(_WILDCARD)]


def _appear_in_order(words: Sequence[str], text: Sequence[str]) -> bool:
    """Whether `text` has the words in order."""
    rest = iter(text)
    return bool(words) and all(any(_word_matches(word, each) for each in rest) for word in words)


def _word_matches(word: str, used: str) -> bool:
    """Whether `word` names `used`. A path may be named by its end, and a placeholder matches any part."""
    if _WILDCARD not in word:
        return used == word or used.endswith(f"/{word}")
    first, *middle, last = word.split(_WILDCARD)
    position = len(first)
    for part in middle:
        if (found := used.find(part, position)) < 0:
            return False
        position = found + len(part)
    return used.startswith(first) and used[position:].endswith(last)


def _word_sequences(text: str) -> Iterator[tuple[str, ...]]:
    """Every sequence of `_COPIED_WORDS` words in a row."""
    words = _WORD.findall(text.casefold())
    return (tuple(words[start : start + _COPIED_WORDS]) for start in range(len(words) - _COPIED_WORDS + 1))
