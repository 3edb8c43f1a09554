"""Sno's heartbeat, a scheduler that the owner turns on by hand."""

from rem_reflect.host import sno_program

NAME = "sno heartbeat"


def armed() -> bool:
    if sno_program.program() is None:
        return False
    from rem_reflect import sno

    listing = sno_program.call(["heartbeat", "--list"]).value_or(b"")
    return sno.lists_our_heartbeat(listing.decode(errors="replace"))
