"""Making ids, and finding the one that the owner means."""

from collections.abc import Collection, Container
from hashlib import sha256

from returns.result import Failure, Result, Success

from ._model import Refusal


def new_id(prefix: str, identity: str, taken: Container[str]) -> str:
    """The same identity gives the same id on every machine, unless that id is taken."""
    digest = sha256(identity.encode()).hexdigest()
    candidates = (f"{prefix}-{digest[:length]}" for length in range(6, len(digest)))
    return next(candidate for candidate in candidates if candidate not in taken)


def find_id(given: str, ids: Collection[str]) -> Result[str, Refusal]:
    """Any unique prefix or suffix names an id, with or without its `L-`."""
    if given in ids:
        return Success(given)
    part = given.strip().casefold()
    matches = sorted(each for each in ids if part and _names(part, each.casefold()))
    if len(matches) == 1:
        return Success(matches[0])
    if not matches:
        return Failure(Refusal(f"Nothing has the id {given!r}. `rem-reflect queue` lists the ids."))
    shown = ", ".join(matches[:5]) + (", …" if len(matches) > 5 else "")
    return Failure(Refusal(f"{given!r} fits {len(matches)} ids ({shown}). Give more of it."))


def _names(part: str, whole: str) -> bool:
    return whole.startswith(part) or whole.endswith(part) or whole.partition("-")[2].startswith(part)
