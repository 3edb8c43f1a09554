"""Making ids, and finding the one that the owner means."""

from collections.abc import Collection, Container
from hashlib import sha256

from returns.result import Failure, Result, Success

from ._model import Refusal


def new_id(prefix: str, identity: str, taken: Container[str]) -> str:
    """An id that is not in `taken`. The same identity gives the same id on every machine, if it is free."""
    digest = sha256(identity.encode()).hexdigest()
    candidates = (f"{prefix}-{digest[:length]}" for length in range(6, len(digest)))
    return next(candidate for candidate in candidates if candidate not in taken)


def find_id(given: str, ids: Collection[str]) -> Result[str, Refusal]:
    """The one id that starts or ends with `given`. A prefix such as `L-` may be left out."""
    if given in ids:
        return Success(given)
    part = given.strip().casefold()
    matches = sorted(each for each in ids if part and _abbreviates(part, each.casefold()))
    if len(matches) == 1:
        return Success(matches[0])
    if not matches:
        return Failure(Refusal(f"Nothing has the id {given!r}. `rem-reflect queue` lists the ids."))
    shown = ", ".join(matches[:5]) + (", …" if len(matches) > 5 else "")
    return Failure(Refusal(f"{given!r} fits {len(matches)} ids ({shown}). Give more of it."))


def _abbreviates(part: str, whole: str) -> bool:
    return whole.startswith(part) or whole.endswith(part) or whole.partition("-")[2].startswith(part)
