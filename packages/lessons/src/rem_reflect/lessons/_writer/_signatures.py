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
_SCAFFOLDING = frozenset({"cd", "echo", "export", "source", ".", "set", "true"})
_SHORTEST_ERROR, _LONGEST_ERROR = 8, 120


def signature(
    lesson: str, owner_words: Sequence[str], quotes: Sequence[tuple[Line, str]], fix: str
) -> Signature:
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
    error = max(quote.splitlines(), key=len).strip()[:_LONGEST_ERROR]
    if result.speaker != "tool" or result.outcome != "failed" or len(error) < _SHORTEST_ERROR:
        return None
    if not result.command:
        return Signature(f"model:{result.tool}:{error}", tool=result.tool, error=error)
    run = [each.words for each in shell.split(result.command) if not each.piped]
    run = [words for words in run if words[0] not in _SCAFFOLDING]
    named = [words for words in run if words[0] in lesson] or run
    if not named or (len({words[0] for words in named}) > 1 and named is run):
        return None
    first, *rest = named[0]
    program = (first.rpartition("/")[2], *filter(_SUBCOMMAND.fullmatch, rest[:1]))
    return Signature(f"model:{' '.join(program)}:{error}", program=program, error=error, fix=fix)
