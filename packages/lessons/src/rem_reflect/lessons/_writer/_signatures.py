"""How to recognise again the mistake that a model found. It comes from the quotes, not from the model."""

import re
from collections.abc import Sequence

from rem_reflect import shell
from rem_reflect.quotes import Line, Record

from .._model import Signature
from .._words import terms
from .._words._groups import forbids, subject
from .._words._notice import Origin, Prompt, remarks_in
from .._words._typed import typed_sentences

_SUBCOMMAND = re.compile(r"[a-z][a-z:-]{1,30}")
_SETUP_COMMANDS = frozenset({"cd", "echo", "export", "source", ".", "set", "true"})
_MIN_ERROR_LENGTH, _MAX_ERROR_LENGTH = 8, 120


def signature(
    lesson: str, owner_words: Sequence[str], quotes: Sequence[tuple[Line, str]], fix: str
) -> Signature:
    """A signature from the owner's words, or else from a quoted failure, or else from the lesson's terms."""
    about = subject(terms(lesson))
    failures = (_of_failure(line.record, quote, lesson, fix) for line, quote in quotes)
    found = _of_words(owner_words, about) or next(filter(None, failures), None)
    return found or Signature("model:" + " ".join(sorted(about)))


def _of_words(quotes: Sequence[str], about: frozenset[str]) -> Signature | None:
    origin = Origin("", "", "", automated=False)
    prompts = (Prompt(origin, 0, 0.0, tuple(typed_sentences(quote))) for quote in quotes)
    remarks = [each for prompt in prompts for each in remarks_in(prompt) if about & set(each.terms)]
    if not remarks:
        return None
    best = max(remarks, key=lambda each: len(about & set(each.terms)))
    words = tuple(sorted(subject(best.terms)))
    return Signature(f"{'dont' if forbids(best) else 'do'}:{' '.join(words)}", terms=words)


def _of_failure(result: Record, quote: str, lesson: str, fix: str) -> Signature | None:
    error = max(quote.splitlines(), key=len).strip()[:_MAX_ERROR_LENGTH]
    if result.speaker != "tool" or result.outcome != "failed" or len(error) < _MIN_ERROR_LENGTH:
        return None
    if not result.command:
        return Signature(f"model:{result.tool}:{error}", tool=result.tool, error=error)
    commands = [each.words for each in shell.split(result.command) if not each.piped]
    commands = [words for words in commands if words[0] not in _SETUP_COMMANDS]
    named = [words for words in commands if words[0] in lesson]
    # Unless the lesson names one of several programs, there is no telling which one failed.
    if not named and len({words[0] for words in commands}) != 1:
        return None
    first, *rest = (named or commands)[0]
    program = (first.rpartition("/")[2], *filter(_SUBCOMMAND.fullmatch, rest[:1]))
    return Signature(f"model:{' '.join(program)}:{error}", program=program, error=error, fix=fix)
