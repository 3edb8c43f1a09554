"""Recognises the ways around a safety control. They often make a command work, and are never advice."""

import re
from itertools import pairwise

from rem_reflect.lessons._calls._commands import Words, is_file

_OPTION = re.compile(
    r"--(?:force|insecure|unsafe|dangerously|skip|bypass|allow-un|trusted-host|no-check|no-verify)[\w-]*"
    r"|--ignore-(?:engines|platform-reqs?|certificate-errors)"
    r"|--(?:admin|hard|privileged|auto-approve|accept-data-loss|break-system-packages)"
    r"|--no-(?:gpg-sign|sign|sandbox|hooks|strict-ssl)"
    r"|-auto-approve|-DskipTests|-ExecutionPolicy"
)
# Variables and settings that turn off hooks, signing, or the checking of certificates and hosts.
_SETTING = re.compile(
    r"(?i)(?:HUSKY|LEFTHOOK|\w*(?:SKIP|BYPASS|INSECURE|UNSAFE|NO_VERIFY|ALLOW)\w*|NODE_TLS_REJECT_UNAUTHORIZED"
    r"|PIP_BREAK_SYSTEM_PACKAGES|GOSUMDB|GIT_CONFIG_\w+|\w+\.gpgsign|core\.hooksPath|http\.sslVerify)=.*"
    r"|.*(?:StrictHostKeyChecking|strict-ssl=false|-lock=false).*"
)
# Programs whose `-f` does not mean force.
_HARMLESS_F = frozenset({"stat", "tail", "curl", "readlink", "logs", "pgrep"})


def ways_around(words: Words) -> set[str]:
    """The words of a command, with its prefix, that override a safety control."""
    found = {word for word in words if _OPTION.fullmatch(word.partition("=")[0]) or _SETTING.fullmatch(word)}
    for word, following in pairwise((*words, "")):
        names_a_value = is_file(following) or "=" in following
        forces = "git" in words or "rm" in words or not names_a_value
        if word == "-f" and forces and _HARMLESS_F.isdisjoint(words):
            found.add(word)
        if (word == "-k" and "curl" in words) or (word == "-n" and "commit" in words):
            found.add(word)
    return found
