"""How a destination is written in the owner's agreement: `codex`, or `openai at localhost:11434`."""

from collections.abc import Collection

_AT = " at "


def destination(provider: str, hosts: Collection[str]) -> str:
    """The provider's name, with the hosts that the owner has pointed it at."""
    return f"{provider}{_AT}{', '.join(sorted(set(hosts)))}" if hosts else provider


def provider_of(written: str) -> str:
    return written.partition(_AT)[0]
