"""The state of a session: a text with one line for each fact that a `before` check may need.

A line is a call's id, its checkout's key and some marks, each followed by a tab. Lines are only appended, so
parallel hooks need no lock, and the state is read by searching backwards, so loading it costs nothing.
Text that is no such line raises no error.
"""

from binascii import crc32

# Marks that are followed by a check's key.
WATCHED = "w"  # The check has seen the session from its start.
CHANGED = "c"  # A file that calls for the step was edited.
STEP = "s"  # The step started, and the call's result is the step's.
STEP_AMONG_OTHERS = "o"  # The step started, and a failure of the call may be another command's.
COUNTED = "n"  # The end of this turn was a chance.
BROKEN = "b"  # The end of this turn was a break.
# Marks that stand alone.
PROMPT = "prompt"
FAILED = "failed"
STOPPED = "stopped"

_SHORTEN_EVERY = 32_768
_CALLS_IN_FLIGHT = 32


def key(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def line(call: str, root: str, marks: list[str]) -> str:
    """The line that records the marks, or an empty string if there are none."""
    return "\t".join(("_".join(call.split()), key(root), *marks, "\n")) if marks else ""


def last(state: str, mark: str, *, unless: tuple[str, ...] = (), root: str | None = None) -> int:
    """Where the mark last stands, or -1. Calls that ended as in `unless`, or in another `root`, are skipped."""
    at = len(state)
    while (at := state.rfind(f"\t{mark}\t", 0, at)) >= 0:
        call, _, rest = state[state.rfind("\n", 0, at) + 1 : at].partition("\t")
        if (root is None or rest.startswith(key(root))) and not _ended(state, call, at, unless):
            break
    return at


def _ended(state: str, call: str, after: int, endings: tuple[str, ...]) -> bool:
    return bool(call) and any(state.find("\n" + line(call, "", [each]), after) >= 0 for each in endings)


def has_call(state: str, call: str) -> bool:
    start = "_".join(call.split()) + "\t"
    return bool(call) and (state.startswith(start) or "\n" + start in state)


def extended(state: str, lines: str) -> str:
    """The state with the lines added. From time to time, those that decide nothing any more are dropped."""
    longer = state + lines
    return shortened(longer) if len(longer) // _SHORTEN_EVERY > len(state) // _SHORTEN_EVERY else longer


def shortened(state: str) -> str:
    """The state with only the latest lines for each mark, checkout and ending."""
    endings: dict[str, str] = {}
    seen: dict[tuple[str, str, str], int] = {}
    rows = [row.split("\t") for row in state.split("\n") if row.count("\t") > 2]
    kept, kept_calls = set(), set()
    before_prompt = False
    for at, (call, root, *marks, _) in reversed(list(enumerate(rows))):
        if marks in ([FAILED], [STOPPED]):
            endings[call] = marks[0]
            continue
        if marks == [PROMPT]:
            # Any two lines that a prompt parted stay parted.
            if not before_prompt:
                kept.add(at)
            before_prompt = True
            continue
        for mark in marks:
            kind = (mark, root, endings.get(call, ""))
            seen[kind] = seen.get(kind, 0) + 1
            # The latest calls may yet fail, and then an earlier one decides.
            if seen[kind] <= (_CALLS_IN_FLIGHT if call and call not in endings else 1):
                kept.add(at)
                kept_calls.add(call)
                before_prompt = False
    return "".join(
        "\t".join(row) + "\n"
        for at, row in enumerate(rows)
        if at in kept or (row[2] in (FAILED, STOPPED) and row[0] in kept_calls)
    )
