"""Whether a skill has changed since an edit was proposed, and whether it needs the edit at all."""

from collections.abc import Collection, Iterable

from ._model import Patch


def is_changed_by_others(
    current: str, known_versions: Iterable[str], our_writes: Collection[tuple[str, str]]
) -> bool:
    """Whether the file's digest, `current`, cannot be reached from `known_versions` by our writes alone.

    Each write is the digest before it and the digest after it. A write can be undone, so it links both ways.
    """
    reachable = set(known_versions)
    while True:
        linked = {digest for write in our_writes if not reachable.isdisjoint(write) for digest in write}
        if linked <= reachable:
            return current not in reachable
        reachable |= linked


def already_says(content: bytes, patch: Patch) -> bool:
    """Whether the patch only adds lines that the skill already has, ignoring white space."""
    present = {" ".join(line.split()) for line in content.decode("utf-8", "replace").splitlines()}
    added = {" ".join(line.split()) for op in patch.ops for line in op.text.splitlines()} - {""}
    return bool(added) and added <= present and all(op.op != "replace" for op in patch.ops)
