"""A person's or an agent's edit of a slot. Automatic lines are dropped to make room for it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure, Result, Success

from ._facts import WriteRefusal
from ._slots import Slot, fitted


class SlotEdit(Struct, frozen=True):
    action: Literal["append", "replace", "delete"]
    text: str = ""


def edited(slot: Slot, edit: SlotEdit) -> Result[Slot, WriteRefusal]:
    if slot.read_only:
        return _refused(f"{slot.name} is read-only.")
    if edit.action == "append" and not edit.text.strip():
        return _refused("There is nothing to append.")
    automatic = slot.automatic.splitlines()
    if edit.action == "append":
        written = "\n".join(filter(None, (slot.written, edit.text)))
    else:
        # Automatic lines that were only copied through stay automatic, so a finished to-do can still leave.
        lines = edit.text.split("\n")
        written = "\n".join(line for line in lines if line not in automatic)
        automatic = [line for line in automatic if line in lines]
    if len(written) > slot.cap:
        sizes = f"{len(written)} characters, and its cap is {slot.cap}"
        return _refused(f"{slot.name} would have {sizes}. Replace it with a shorter text.")
    return Success(replace(slot, written=written, automatic=fitted(written, automatic, slot.cap)))


def reverted(slot: Slot, before: str, after: str) -> Slot | None:
    """The slot without the edit that led from `before` to `after`, or None if later edits are in the way."""
    if slot.written == after:
        return replace(slot, written=before, automatic=fitted(before, slot.automatic.splitlines(), slot.cap))
    added, whole = "\n" + after.removeprefix(before).lstrip("\n") + "\n", f"\n{slot.written}\n"
    if after.startswith(before) and added.strip() and added in whole:
        return replace(slot, written=whole.replace(added, "\n", 1).strip("\n"))
    return None


def _refused(reason: str) -> Result[Slot, WriteRefusal]:
    return Failure(WriteRefusal("invalid-input", reason))
