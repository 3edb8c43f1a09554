"""What an offer records beside its title and text."""

from typing import Literal, TypeAlias

from msgspec import Struct

Kind: TypeAlias = Literal["fact", "preference", "procedure", "correction", "review", "other"]
State: TypeAlias = Literal["approved", "applied", "failed", "stale"]
"""`approved` waits for an agent to write it. `failed` and `stale` are pending again, with the reason."""


class Offer(Struct, frozen=True, omit_defaults=True):
    """Who made an offer, on what evidence, and where it is to be written."""

    kind: str = "fact"
    agent: str = "agent"
    session: str = ""
    evidence: str = ""
    checked: bool = False
    """The evidence was found in the session."""
    config: str = ""
    """The path of the `.semimem.toml` that names its target. Empty for an offer that becomes a lesson."""
    target: str = ""
    ref: str = ""
    fingerprint: str | None = None
    """The target's fingerprint when the offer was made."""
    key: str = ""
    """An importer's name for it."""
    state: State | None = None
