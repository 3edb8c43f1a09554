"""An accepted offer goes to its target: a Markdown file, a command, or an agent that is given a brief."""

from pathlib import Path

from msgspec.structs import replace

from rem_reflect import quotes, reminders
from rem_reflect.host import files
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import OfferDetail, PlacedOffer, Proposal, detail_of, offers, with_detail
from rem_reflect.redaction import redact

from ..context import Context
from ..refusal import Refused
from ..sharing.team_files import hidden_by, import_beside, removing_import
from ..skills import skill_files
from ..verdict_options import Options, Stalled
from ..verdicts import intents
from ..verdicts.proposal_json import instant
from .offer_targets import CommandFailed, Targets, ref_of
from .offer_text import brief

_NOTE_LIMIT = 500


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    detail = detail_of(after, OfferDetail)
    state: offers.State | None = None
    if after.status != "accepted":
        placed, notes = None, _take_back(context, before, after, options)
    elif _is_already_written(before, after):
        return with_detail(after, replace(detail, notes=()))
    else:
        targets = Targets(context, offers.offer_of(after).config)
        placed, state, notes = _write(context, targets, after, options)
    offer = replace(offers.offer_of(after), state=state)
    detail = replace(detail, offer=offer, placed=placed, notes=tuple(notes))
    return with_detail(replace(after, note=""), detail)


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    if proposal.status != "accepted":
        placed = _placed(proposal)
        rewrite = _rewrite_to_remove(context, placed) if placed else None
        return (
            skill_files.diff_of([rewrite, *_import_to_remove(placed, rewrite)]) if placed and rewrite else ""
        )
    targets = Targets(context, offers.offer_of(proposal).config)
    target = targets.of(proposal)
    if target.builtin:
        rewrite = _rewrite_to_add(targets, proposal)
        warnings = "".join(f"{each}\n" for each in hidden_by(rewrite))
        return skill_files.diff_of([rewrite, *import_beside(rewrite)]) + warnings
    return "An agent is given a brief to write it.\n" if target.writer else f"Runs: {target.write}\n"


def _is_already_written(before: Proposal, after: Proposal) -> bool:
    return before.status == "accepted" and before.advice == after.advice


def _write(
    context: Context, targets: Targets, offer: Proposal, options: Options
) -> tuple[PlacedOffer | None, offers.State, list[str]]:
    """Sends the offer to its target. Returns the entry written to a file if any, the new state, and notes."""
    target, expected = targets.of(offer), offers.offer_of(offer).fingerprint
    rewrite = _rewrite_to_add(targets, offer) if target.builtin else None
    # After a crash between the write and the commit, the target already holds our text.
    is_done = rewrite is not None and rewrite.before == rewrite.after
    is_ours = offers.offer_of(offer).state in ("applied", "approved")
    if expected and not (options.force or is_done or is_ours) and targets.fingerprint(offer) != expected:
        advice = "Offer a merged text, or overwrite it with --force."
        raise Stalled(
            offer.id, "stale", f"The target of {offer.id} has changed since it was offered. {advice}"
        )
    if rewrite:
        imports = [f"{each.path} imports it" for each in import_beside(rewrite)]
        warnings = hidden_by(rewrite)
        return (
            _write_with_backup(context, offer, rewrite),
            "applied",
            [f"Wrote it to {rewrite.path}", *imports, *warnings],
        )
    if target.writer:
        return None, "approved", [brief(targets, offer)]
    if intents.may_have_run(context, offer.id, target.write) and not options.force:
        reason = f"An accept of {offer.id} was interrupted, and its command may have run."
        raise Stalled(offer.id, "failed", f"{reason} Check the target. To run it again, add --force.")
    try:
        with intents.running(context, offer.id, target.write):
            output = "".join(targets.run(target.write, offer, offer.advice)).strip()
    except CommandFailed as failure:
        raise Stalled(offer.id, "failed", _short(f"{offer.id} could not be written: {failure}")) from failure
    return None, "applied", [_short(output) or f"Ran `{target.write}`"]


def _entry(offer: Proposal) -> str:
    stamp = f"({offers.offer_of(offer).agent}, {instant(offer.created_at).astimezone():%Y-%m-%d})"
    return reminders.bullet(ref_of(offer), f"{offer.advice} {stamp}")


def _rewrite_to_add(targets: Targets, offer: Proposal) -> Rewrite:
    target = targets.of(offer)
    old = skill_files.content(path := targets.file(target.path))
    return Rewrite(path, old, reminders.with_bullet(old or b"", target.heading, ref_of(offer), _entry(offer)))


def _write_with_backup(context: Context, offer: Proposal, rewrite: Rewrite) -> PlacedOffer:
    earlier = _placed(offer)
    path, old, new = rewrite
    backup = None if old is None else f"offer-{files.digest(old)[:12]}-{path.name}"
    if backup and old is not None:
        files.write_atomically(context.backups / backup, old)
    imports = import_beside(rewrite)
    _save([rewrite, *imports])
    added_import = bool(imports) or bool(earlier and earlier.added_import)
    digest = files.digest(new or b"")
    if earlier:
        # A reworded offer keeps its first backup. Undo restores that whole only if nobody else changed the file.
        unchanged_since_our_write = files.digest(old or b"") == earlier.digest
        backup = earlier.backup
        digest = digest if unchanged_since_our_write else ""
    return PlacedOffer(str(path), ref_of(offer), _entry(offer), backup, digest, added_import)


def _take_back(context: Context, before: Proposal, after: Proposal, options: Options) -> list[str]:
    """Removes what accepting wrote, where that is possible, and returns notes for the owner."""
    offer = offers.offer_of(before)
    if placed := _placed(before):
        if (rewrite := _rewrite_to_remove(context, placed)) is None:
            return [f"The entry in {placed.path} has been edited or removed, so the file stays as it is."]
        _save([rewrite, *_import_to_remove(placed, rewrite)])
        return [f"Took it out of {placed.path}"]
    if offer.state == "applied":
        return [f"It was written to the target {offer.target!r}, and that cannot be taken back from here."]
    if after.status == "rejected" and not options.undoing and Path(offer.config).is_file():
        targets = Targets(context, offer.config)
        if (target := targets.config.targets.get(offer.target)) and target.discard:
            if intents.may_have_run(context, after.id, target.discard):
                return [f"An interrupted reject may have run `{target.discard}`, so it was not run again."]
            with intents.running(context, after.id, target.discard):
                targets.run(target.discard, after)
            return [f"Ran `{target.discard}`, which `undo` cannot take back."]
    return []


def _rewrite_to_remove(context: Context, placed: PlacedOffer) -> Rewrite | None:
    """The change that removes our entry. None if someone has since edited or removed it."""
    now = skill_files.content(path := Path(placed.path))
    if now is None or reminders.bullet_in(now, placed.title) != placed.entry:
        return None
    old = skill_files.content(context.backups / placed.backup) if placed.backup else None
    if files.digest(now) == placed.digest and (old is not None or not placed.backup):
        return Rewrite(path, now, old)
    return Rewrite(
        path, now, reminders.with_bullet(now, "", placed.title, reminders.bullet_in(old or b"", placed.title))
    )


def _import_to_remove(placed: PlacedOffer, removal: Rewrite) -> list[Rewrite]:
    """The changes that take out the file's import: if the file goes, or the import came with this entry.

    It stays if the file has changed since, because later entries may need it.
    """
    if removal.after is None:
        return import_beside(removal)
    is_unchanged = files.digest(removal.before or b"") == placed.digest
    return removing_import(removal.path.parent) if placed.added_import and is_unchanged else []


def _save(rewrites: list[Rewrite]) -> None:
    for path, _, _ in rewrites:
        if files.is_read_only(path):
            raise Refused(f"{path} is read-only, so nothing was changed.")
    intents.rewrite(rewrites)


def _placed(offer: Proposal) -> PlacedOffer | None:
    return detail_of(offer, OfferDetail).placed


def _short(text: str) -> str:
    return quotes.shorten(redact(text), _NOTE_LIMIT)
