"""Sno's heartbeat, which the owner arms by hand."""

from rem_reflect.host import sno_program

NAME = "sno heartbeat"


def armed() -> bool:
    if sno_program.program() is None:
        return False
    from rem_reflect import sno

    return sno.lists_our_heartbeat(
        sno_program.call(["heartbeat", "--list"]).value_or(b"").decode(errors="replace")
    )
