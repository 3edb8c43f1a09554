"""Telling the owner from the other people who write to an agent through a chat platform."""


def sender_name(platform: str, sender: str) -> str:
    """The sender as the owner would list it: `platform:id`, or whichever of the two is known."""
    return ":".join(part for part in (platform, sender) if part)


def is_listed(platform: str, sender: str, owners: frozenset[str]) -> bool:
    """Whether one of `owners` names this sender. An id alone names it on every platform; `*` names nobody."""
    listed = {entry.strip().lower() for entry in owners} - {"", "*"}
    platform, sender = platform.lower(), sender.lower()
    if sender and not platform:
        listed |= {entry.partition(":")[2] for entry in listed}
    return sender_name(platform, sender) in listed or sender in listed
