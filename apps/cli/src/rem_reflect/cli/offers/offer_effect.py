"""An accepted offer goes to its target: a Markdown file, a command, or an agent that is given a brief."""

from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import quotes, reminders
from rem_reflect.host import files
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal, offers
from rem_reflect.redaction import redact

from ..context import Context
from ..refusal import Refused
from ..skills import skill_files, skill_record
from ..verdict_options import Options, Stalled
from ..verdicts.proposal_json import instant
from .offer_targets import CommandFailed, Targets, ref_of
from .offer_text import brief

_DETAIL = 500


class _Placed(Struct, frozen=True):
    path: str
    title: str
    entry: str
    backup: str | None
    """The name of the file's copy from before; None where there was no file."""
    digest: str
    """Of the file as we left it."""


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    state: offers.State | None = None
    if after.status != "accepted":
        placed, notes = None, _take_back(context, before, after, options)
    elif _is_written_as_it_stands(before, after):
        return replace(after, detail=after.detail | {"notes": []})
    else:
        targets = Targets(context, offers.offer_of(after).config)
        placed, state, notes = _write(context, targets, after, options)
    after = offers.with_offer(after, replace(offers.offer_of(after), state=state))
    return replace(
        after, note="", detail=after.detail | {"placed": msgspec.to_builtins(placed), "notes": notes}
    )


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    if proposal.status != "accepted":
        rewrite = (placed := _placed(proposal)) and _unwriting(context, placed)
        return skill_files.diff_of([rewrite]) if rewrite else ""
    targets = Targets(context, offers.offer_of(proposal).config)
    target = targets.of(proposal)
    if target.builtin:
        rewrite = _writing(targets, proposal)
        return skill_files.diff_of([rewrite])
    return "An agent is given a brief to write it.\n" if target.writer else f"Runs: {target.write}\n"


def _is_written_as_it_stands(before: Proposal, after: Proposal) -> bool:
    return before.status == "accepted" and before.advice == after.advice


def _write(
    context: Context, targets: Targets, offer: Proposal, options: Options
) -> tuple[_Placed | None, offers.State, list[str]]:
    target, expected = targets.of(offer), offers.offer_of(offer).fingerprint
    rewrite = _writing(targets, offer) if target.builtin else None
    # After a crash between the write and the commit, the target has changed into our own text.
    is_done = rewrite is not None and rewrite.before == rewrite.after
    is_ours = offers.offer_of(offer).state in ("applied", "approved")
    if expected and not (options.force or is_done or is_ours) and targets.fingerprint(offer) != expected:
        advice = "Offer a merged text, or overwrite it with --force."
        raise Stalled(
            offer.id, "stale", f"The target of {offer.id} has changed since it was offered. {advice}"
        )
    if rewrite:
        return _place(context, offer, rewrite), "applied", [f"Wrote it to {rewrite.path}"]
    if target.writer:
        return None, "approved", [brief(targets, offer)]
    try:
        said = "".join(targets.run(target.write, offer, offer.advice)).strip()
    except CommandFailed as failure:
        raise Stalled(offer.id, "failed", _short(f"{offer.id} could not be written: {failure}")) from failure
    return None, "applied", [_short(said) or f"Ran `{target.write}`"]


def _entry(offer: Proposal) -> str:
    stamp = f"({offers.offer_of(offer).agent}, {instant(offer.created_at).astimezone():%Y-%m-%d})"
    return reminders.bullet(ref_of(offer), f"{offer.advice} {stamp}")


def _writing(targets: Targets, offer: Proposal) -> Rewrite:
    target = targets.of(offer)
    old = skill_files.content(path := targets.file(target.path))
    return Rewrite(path, old, reminders.with_bullet(old or b"", target.heading, ref_of(offer), _entry(offer)))


def _place(context: Context, offer: Proposal, rewrite: Rewrite) -> _Placed:
    earlier, (path, old, new) = _placed(offer), rewrite
    backup = None if old is None else f"offer-{skill_record.digest(old)[:12]}-{path.name}"
    if backup and old is not None:
        files.write_atomically(context.backups / backup, old)
    _rewrite(rewrite)
    digest = skill_record.digest(new or b"")
    if earlier:
        # A rewording goes back to the first backup, whole only if nobody else has changed the file.
        backup, digest = earlier.backup, digest * (skill_record.digest(old or b"") == earlier.digest)
    return _Placed(str(path), ref_of(offer), _entry(offer), backup, digest)


def _take_back(context: Context, before: Proposal, after: Proposal, options: Options) -> list[str]:
    offer = offers.offer_of(before)
    if placed := _placed(before):
        if (rewrite := _unwriting(context, placed)) is None:
            return [f"The entry in {placed.path} has been edited or removed, so the file stays as it is."]
        _rewrite(rewrite)
        return [f"Took it out of {placed.path}"]
    if offer.state == "applied":
        return [f"It was written to the target {offer.target!r}, and that cannot be taken back from here."]
    if after.status == "rejected" and not options.undoing and Path(offer.config).is_file():
        targets = Targets(context, offer.config)
        if (target := targets.config.targets.get(offer.target)) and target.discard:
            targets.run(target.discard, after)
            return [f"Ran `{target.discard}`, which `undo` cannot take back."]
    return []


def _unwriting(context: Context, placed: _Placed) -> Rewrite | None:
    now = skill_files.content(path := Path(placed.path))
    if now is None or reminders.bullet_in(now, placed.title) != placed.entry:
        return None
    old = skill_files.content(context.backups / placed.backup) if placed.backup else None
    if skill_record.digest(now) == placed.digest and (old is not None or not placed.backup):
        return Rewrite(path, now, old)
    return Rewrite(
        path, now, reminders.with_bullet(now, "", placed.title, reminders.bullet_in(old or b"", placed.title))
    )


def _rewrite(rewrite: Rewrite) -> None:
    if files.is_read_only(rewrite.path):
        raise Refused(f"{rewrite.path} is read-only, so nothing was changed.")
    files.rewrite_together([rewrite])


def _placed(offer: Proposal) -> _Placed | None:
    placed: _Placed | None = msgspec.convert(offer.detail.get("placed"), _Placed | None)
    return placed


def _short(text: str) -> str:
    return quotes.shorten(redact(text), _DETAIL)
