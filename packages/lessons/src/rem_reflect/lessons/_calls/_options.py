"""Lessons about options and arguments that a program does not take."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._commands import general, listed
from rem_reflect.lessons._calls._slips import Slip
from rem_reflect.lessons._calls._successes import Successes, checked
from rem_reflect.lessons._calls._support import by_sessions, evidence, grouped, sessions, vote
from rem_reflect.lessons._model import Draft, Signature

# GNU options that the BSD tools on macOS lack, and what does their job there.
_BSD = {
    ("cat", "-A"): "-vet",
    ("grep", "-P"): "-E",
    ("stat", "-c"): "-f",
    ("date", "-d"): "-v",
    ("du", "--max-depth"): "-d",
    ("base64", "-w"): "-b",
}


def option_lessons(slips: Sequence[Slip], history: Sequence[Successes]) -> Iterator[Draft]:
    refused = {_thing(slip) for slip in slips if slip.complaint.family == "option"}
    named = [each for slip in slips if (each := _with_culprit(slip, refused))]
    groups = sorted(
        grouped(named, _thing).values(), key=lambda group: (-sessions(group), not _thing(group[0])[1])
    )
    # A lone slip joins the strongest lesson about the same program instead of becoming its own.
    lessons: list[tuple[Signature, list[list[Slip]]]] = []
    for group in groups:
        signature = checked(history, _signature(group), group)
        if signature is None:
            continue
        hosts = [parts for host, parts in lessons if host.program == signature.program and len(parts) < 3]
        if hosts and sessions(group) == 1:
            hosts[0].append(group)
        else:
            lessons.append((signature, [group]))
    for signature, parts in lessons:
        yield _lesson(signature, parts)


def _thing(slip: Slip) -> tuple[str, str]:
    """The executable and its wrong option, or the whole program where the fault is its arguments."""
    option = slip.complaint.culprit
    return (slip.bad.words[0] if option else " ".join(commands.program(slip.bad.words))), option


def _with_culprit(slip: Slip, refused: set[tuple[str, str]]) -> Slip | None:
    """A bare usage message is pinned on an option that was refused elsewhere, or on the one removed."""
    family, words = slip.complaint.family, slip.bad.words
    if family == "option" or (family == "arity" and slip.good):
        return slip
    if family != "usage":
        return None
    suspects = [option for option in commands.options(words) if (words[0], option) in refused]
    if not suspects and slip.good and set(slip.good.words) < set(words):
        suspects = commands.options(tuple(word for word in words if word not in slip.good.words))
    if len(suspects) != 1:
        return None
    return replace(slip, complaint=replace(slip.complaint, culprit=suspects[0]))


def _signature(group: Sequence[Slip]) -> Signature:
    name, option = _thing(group[0])
    program = vote(group, lambda slip: [commands.program(slip.bad.words)])[0] or ()
    phrase = vote(group, lambda slip: [] if slip.complaint.family == "usage" else [slip.complaint.phrase])[0]
    replacement = _replacement(group)
    return Signature(
        key=f"option:{name}:{option}" if option else f"arguments:{name}",
        program=program,
        wrong=(option,) if option else (),
        error=phrase or "",
        fix=general((*program, replacement) if replacement else program),
    )


def _replacement(group: Sequence[Slip]) -> str:
    return vote(group, _swapped_in)[0] or _BSD.get(_thing(group[0]), "")


def _swapped_in(slip: Slip) -> list[str]:
    """The option that took the wrong one's place in an otherwise equal command."""
    if slip.good is None:
        return []
    old, new = slip.bad.words, slip.good.words
    added = [option for option in commands.options(new) if option not in commands.options(old)]
    removed = set(commands.options(old)) - set(commands.options(new))
    same_job = commands.operands(new) <= commands.operands(old)
    return added if same_job and len(added) == len(removed) == 1 else []


def _lesson(signature: Signature, parts: Sequence[Sequence[Slip]]) -> Draft:
    slips = [slip for part in parts for slip in part]
    programs = list(dict.fromkeys(general(commands.program(slip.bad.words)) for slip in slips))
    wrong = {option: _replacement(part) for part in parts if (option := _thing(part[0])[1])}
    faults, remedies = [], []
    if wrong:
        faults.append(f"{'have' if programs[1:] else 'has'} no {listed(wrong)} option here")
        remedies += [f"use `{new}` instead of `{old}`" for old, new in wrong.items() if new]
        if dropped := [old for old, new in wrong.items() if not new]:
            pronoun = "them" if dropped[1:] else "it"
            remedies.append(f"leave {pronoun if len(dropped) == len(wrong) else listed(dropped, 'and')} out")
    for part in parts:
        if not _thing(part[0])[1] and (good := part[-1].good):
            paths = any(commands.is_file(word) for word in set(part[-1].bad.words) - set(good.words))
            faults.append(f"takes no {'extra paths' if paths else 'extra arguments'}")
            remedies.append(f"give it no more arguments than in `{general(good.words[:6])}`")
    remedy = ", and ".join(remedies)
    shown = any(slip.good for slip in slips) or any(wrong.values())
    confidence = by_sessions(sessions(slips), *((0.0, 0.82, 0.92) if shown else (0.0, 0.65, 0.8)))
    return Draft(
        "command-fix",
        signature,
        f"running {' or '.join(programs[:3])}",
        f"{listed(programs, 'and')} {' and '.join(faults)}. {remedy[0].upper()}{remedy[1:]}.",
        evidence(slips),
        confidence,
    )
