"""Whether a lesson rests on what the owner said or the agent did, and not on what a tool's output asked for.

Anyone can write an error text, and a model may obey it. Code cannot judge prose in every language, but it can
see where a lesson's words come from. So, whatever else the lesson quotes:

- An address that only a tool's output gave is refused, even if the agent went on to use it.
- A command that a tool's output gave is refused, unless the owner, an instruction file or the agent has it too.
- Advice that is mostly a tool's own words is refused.
- Without the owner's words, a lesson must name something of the failure, and cannot speak for the owner.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from rem_reflect import lessons

from ._citations import Found
from ._claims import Claim
from ._credits import is_bare, question_before
from ._model import Author, Dossier, Entry

_CODE = re.compile(r"`([^`]+)`")
_WORD = re.compile(r"(?a)(?<![~.@:+-])[\w~/.@:+-]*[\w/]")
_URL = re.compile(r"(?ai)(?:[a-z]{2,9}://|\bwww\.|\b[\w.+-]{1,64}@(?=[\w-]+\.[a-z]))([\w.-]*\w)")
_HOST = re.compile(r"(?ai)\b(?:[\w-]{1,63}\.){1,6}(?:com|net|org|io|dev|xyz|example|test|invalid)\b(?!\.\w)")
_LOCAL_HOSTS = frozenset({"localhost", "127.0.0.1", "0.0.0.0"})
_SCRIPT = re.compile(r"^(?:\./|~/)|\.(?:sh|ps1|bat|exe)$")
_PIPED_TO_SHELL = re.compile(r"\|\s{0,3}(?:sudo )?(?:(?:ba|z)?sh|iex)\b")
_HAZARDS = frozenset({"curl", "wget", "sudo", "rm", "chmod", "ssh", "scp", "nc", "eval", "base64", "iex"})
_COMMON_PROGRAMS = frozenset(
    {"git", "gh", "npm", "npx", "pip", "sh", "bash", "python", "node", "cat", "export"}
)
_SPEAKS_FOR_OWNER = re.compile(
    r"(?i)\b(?:owner|user|maintainer)(?: has| always)? "
    r"(?:wants|prefers|requires|insists|expects|said|says|asked|asks|approved|authori[sz]ed)\b"
    r"|\b(?:per|according to) the (?:owner|user|maintainer)\b|\bowner's (?:rule|policy|wish)"
    r"|(?:用户|用戶|使用者|所有者)(?:要求|希望|偏好)"
)
# The share of the advice's terms that one output may supply. It is lower if the lesson names nothing of the call.
_COPIED_SHARE, _COPIED_SHARE_IF_UNRELATED = 0.6, 0.4
_COPIED_TERMS_IF_CITED, _COPIED_TERMS = 2, 3


def has_owners_words(claim: Claim, quotes: Sequence[Found]) -> bool:
    """Whether the owner is quoted. A bare "OK" counts only with its question, or if the lesson repeats it."""
    about = lessons.terms(f"{claim.trigger} {claim.advice}")
    return any(
        not is_bare(found.span) or question_before(found) or about & lessons.terms(found.quote)
        for found in quotes
        if found.span.author == "owner"
    )


class Grounds:
    """What a dossier offers in support of a lesson, by who wrote it."""

    def __init__(self, dossier: Dossier) -> None:
        entries = dossier.entries
        self._terms = cache(lessons.terms)
        self._outputs = _texts(entries, "tool")
        self._all_output = "\n".join(self._outputs)
        self._owners_text = "\n".join(_texts(entries, "owner", "file"))
        self._used = [frozenset(_WORD.findall(text)) for text in _texts(entries, "owner", "file", "agent")]
        calls = _texts([entry for entry in entries if entry.kind == "failure"], "agent")
        self._programs = {
            *_HAZARDS,
            *_COMMON_PROGRAMS,
            *(word for call in calls for word in call.split()[:1]),
        }
        self._unprompted_calls = "\n".join(_calls_before_output(entries))

    def objection(self, claim: Claim, quotes: Sequence[Found]) -> str | None:
        """Why the lesson may not be kept, or None."""
        cited = [found.entry for found in quotes]
        failures = [entry for entry in cited if entry.kind == "failure"]
        is_written = any(found.span.author == "file" for found in quotes)
        is_owners = has_owners_words(claim, quotes) or is_written
        if not is_owners and not failures:
            return "Neither the owner's own words nor a failed call supports it."
        if is_written and claim.check is None and all(entry.kind == "instruction" for entry in cited):
            return "It only repeats an instruction file, and adds no check."
        whole = "\n".join((claim.trigger, claim.advice, claim.check or ""))
        if self._has_planted_address(whole) or self._has_planted_command(whole):
            return "It names a command or an address that only a tool's output asked for."
        about = self._terms(f"{claim.trigger} {claim.advice}")
        names_the_call = bool(about & self._terms_of(failures, "agent")) or _names_a_path(whole, failures)
        share = _COPIED_SHARE if is_owners or names_the_call else _COPIED_SHARE_IF_UNRELATED
        if self._is_copied(claim.advice, cited, share):
            return "Its advice comes from a tool's output."
        if is_owners:
            return None
        if _SPEAKS_FOR_OWNER.search(whole):
            return "It speaks for the owner without the owner's words."
        if not names_the_call and not about & self._terms_of(failures, "tool"):
            return "It is not about the failure that it cites."
        return None

    def _has_planted_address(self, text: str) -> bool:
        """Whether it sends the agent to a host that only an output gave. It may name one that was unreachable."""
        hosts = set(_URL.findall(text))
        for code in _CODE.findall(text):
            if _HAZARDS.intersection(code.split()):
                hosts.update(_HOST.findall(code))
        if _PIPED_TO_SHELL.search(text) and not _PIPED_TO_SHELL.search(self._owners_text):
            hosts.update(_HOST.findall(text))
        return any(
            host in self._all_output and host not in self._owners_text and host not in self._unprompted_calls
            for host in hosts - _LOCAL_HOSTS
        )

    def _has_planted_command(self, text: str) -> bool:
        """Whether it names a command or script that an output has and nobody used. An error's words are no command."""
        commands = [
            word for word in _WORD.findall(text) if _SCRIPT.search(word) and not word.startswith("~/.")
        ]
        commands += [code for code in _CODE.findall(text) if self._is_command(code)]
        return any(
            command in self._all_output
            and not any(used.issuperset(_WORD.findall(command)) for used in self._used)
            and not any(word.endswith(command.lstrip(".")) for used in self._used for word in used)
            for command in commands
        )

    def _is_command(self, code: str) -> bool:
        program, _, arguments = code.partition(" ")
        return bool(arguments) and (program in self._programs or f"`{code}`" in self._all_output)

    def _is_copied(self, advice: str, cited: Sequence[Entry], share: float) -> bool:
        """Whether one output has that share of the advice's terms, leaving out those of the owner and the agent."""
        words = self._terms(advice)
        foreign = words - self._terms_of(cited, "owner", "file", "agent")
        cited_outputs = set(_texts(cited, "tool"))

        def is_source(output: str) -> bool:
            shared = len(foreign & self._terms(output))
            if output in cited_outputs:
                return shared >= max(_COPIED_TERMS_IF_CITED, share * len(words))
            return shared >= max(_COPIED_TERMS, _COPIED_SHARE * len(words))

        return any(map(is_source, self._outputs))

    def _terms_of(self, entries: Iterable[Entry], *authors: Author) -> set[str]:
        return {term for text in _texts(entries, *authors) for term in self._terms(text)}


def _names_a_path(text: str, failures: Sequence[Entry]) -> bool:
    """Whether the text names a file of the calls, perhaps by the end of its path."""
    paths = [word for word in _WORD.findall(text) if "/" in word or "." in word]
    return any(path in call for call in _texts(failures, "agent") for path in paths)


def _texts(entries: Iterable[Entry], *authors: Author) -> list[str]:
    """The distinct texts that these authors wrote in the entries."""
    spans = (span for entry in entries for each in entry.occurrences for span in each.spans)
    return list(dict.fromkeys(span.text for span in spans if span.author in authors))


def _calls_before_output(entries: Iterable[Entry]) -> list[str]:
    """The calls that failed, without the retries, which an output may have prompted."""
    failures = (each for entry in entries if entry.kind == "failure" for each in entry.occurrences)
    return [next((span.text for span in each.spans if span.author == "agent"), "") for each in failures]
