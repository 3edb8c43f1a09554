import os
import re
from typing import Annotated

import typer
from msgspec.structs import replace

from rem_reflect import memory
from rem_reflect.host import git
from rem_reflect.memory import Slot, SlotEdit
from rem_reflect.store import slot_seeds, slots
from rem_reflect.store.database import transaction

from .. import caller, options, own_project, terminal
from ..context import Context
from ..memory.entries import edit_slot
from ..refusal import Refused
from ..scope import UnknownProject, kept_project, project_at, project_named
from ..text_commands import NameAndTextCommand

group = typer.Typer(
    help="Eight small notes that open every session, with `slots` on.\n\nExample: `rem-reflect slot list`",
    no_args_is_help=True,
)
Words = Annotated[list[str] | None, typer.Argument(metavar="NAME [TEXT]", show_default=False)]
Name = Annotated[str, typer.Option(help="The slot, if not given as an argument.")]
Text = Annotated[str | None, typer.Option("--text", "--content", help="The text; `-` reads stdin.")]
Project = Annotated[str, typer.Option(help="Another project than this folder's, even a new one.")]
Here = Annotated[bool, typer.Option("--here", help="Give this project its own slot, hiding the global one.")]
# The text may begin with a dash, as a bullet does, and must not be read as an option.
_TEXT_MAY_FOLLOW = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@group.command("list")
def list_slots(project: Project = "", as_json: options.Json = False) -> None:
    """List the slots and how full they are.

    Example: `rem-reflect slot list`
    """
    context = Context()
    found = _visible(context, project).values()
    if as_json:
        terminal.print_json([_slot_json(each) for each in found])
        return
    rows = [
        (
            s.name,
            f"{_scope(s)}, read-only" if s.read_only else _scope(s),
            _usage(s),
            memory.SLOTS[s.name].description,
        )
        for s in found
    ]
    terminal.table(["slot", "scope", "used", "for"], rows)
    if not context.settings.slots:
        terminal.say(("Agents are not told them yet: rem-reflect config slots on", "dim"))


@group.command()
def get(words: Words = None, name: Name = "", project: Project = "", as_json: options.Json = True) -> None:
    """Print one slot as JSON.

    Example: `rem-reflect slot get guidance`
    """
    terminal.print_json(_slot_json(_visible(Context(), project)[_name_and_text(words, name, None)[0]]))


@group.command(cls=NameAndTextCommand, context_settings=_TEXT_MAY_FOLLOW)
def append(
    words: Words = None, name: Name = "", text: Text = None, project: Project = "", here: Here = False
) -> None:
    """Add a line. Over the cap it fails, and changes nothing.

    Example: `rem-reflect slot append pending_items "- retry the export"`
    """
    name, text = _name_and_text(words, name, text)
    _edit(name, SlotEdit("append", text), project, here)


@group.command("replace", cls=NameAndTextCommand, context_settings=_TEXT_MAY_FOLLOW)
def rewrite(
    words: Words = None, name: Name = "", text: Text = None, project: Project = "", here: Here = False
) -> None:
    """Replace the whole text.

    Example: `rem-reflect slot replace guidance "Finish the importer first."`
    """
    name, whole = _name_and_text(words, name, text)
    if not whole and text is None:
        raise Refused(f"Give the new text. To empty it: rem-reflect slot delete {name}")
    _edit(name, SlotEdit("replace", whole), project, here)


@group.command()
def delete(words: Words = None, name: Name = "", project: Project = "") -> None:
    """Empty a slot.

    Example: `rem-reflect slot delete self_notes`
    """
    _edit(_name_and_text(words, name, None)[0], SlotEdit("delete"), project, here=False)


@group.command()
def lock(
    words: Words = None,
    off: Annotated[bool, typer.Option("--off", help="Allow edits again.")] = False,
    project: Project = "",
) -> None:
    """Make a slot read-only, for agents and for the Stop hook.

    Example: `rem-reflect slot lock persona`
    """
    context = Context()
    with transaction(context.db, durable=True):
        slot = _visible(context, project)[_name_and_text(words, "", None)[0]]
        slots.save(context.db, replace(slot, read_only=not off))
    terminal.say(f"{slot.name} is {'editable' if off else 'read-only'}.")


def _name_and_text(words: list[str] | None, name: str, text: str | None) -> tuple[str, str]:
    """The slot's name and the text, each taken from its option if given, else from the arguments."""
    rest = list(words or ())
    if not name and rest:
        name = rest.pop(0)
    if name not in memory.SLOTS:
        raise Refused(f"There is no slot {name!r}. The slots are: {', '.join(memory.SLOTS)}.")
    if rest and text is not None:
        raise Refused("There are words outside --text, which would be lost. Put the whole text in quotes.")
    return name, options.text_or_stdin(" ".join(rest) if text is None else text)


def _project(context: Context, given: str) -> str:
    if not given:
        return kept_project(context)
    try:
        return project_named(context.db, given)
    except UnknownProject:
        return _new_project(context, given)
    except Refused:
        if caller.agent():
            # The owner's message lists the other projects.
            raise Refused(f"{given!r} does not name one project. Leave out --project for this one.") from None
        raise


def _new_project(context: Context, given: str) -> str:
    """The id for the slots of a project that has no sessions, given as its folder, id or name."""
    here, top = project_at(context.db, "."), git.working_tree(os.getcwd()) or os.getcwd()
    if given in (here, here.rpartition("/")[2], os.path.basename(top)):
        return kept_project(context)
    folder = os.path.expanduser(given)
    is_name = re.fullmatch(r"\w[\w. -]{0,99}", given)
    # A plain subfolder that happens to have the name is part of this project, and is not what was meant.
    if os.path.isdir(folder) and not (is_name and project_at(context.db, folder) == here):
        return kept_project(context, folder)
    if not is_name:
        raise Refused(f"{given!r} is neither a folder nor a repository's name, such as `billing`.")
    return slot_seeds.seed_named(given)


def _visible(context: Context, given: str) -> dict[str, Slot]:
    project = _project(context, given)
    if own_project.is_beyond(context.db, project):
        raise own_project.refusal(f"--project {given}")
    return memory.visible(slots.stored(context.db, project), project)


def _edit(name: str, edit: SlotEdit, project: str, here: bool) -> None:
    context = Context()
    done = edit_slot(context, name, edit, _project(context, project), here)
    if isinstance(done, Slot):
        where = f" in {done.project}" if project and done.project else ""
        terminal.say(f"{name}: {_usage(done)} characters{where}")
    else:
        whose = "global" if done.scope == "all" else "another project's"
        terminal.say(f"{name} is {whose}, so this edit waits for the owner's verdict as {done.id}.")
    if not context.settings.slots:
        terminal.warn("Slots are off, so no agent is told this. To turn them on: rem-reflect config slots on")


def _usage(slot: Slot) -> str:
    return f"{len(slot.content)}/{slot.cap}"


def _scope(slot: Slot) -> str:
    return "project" if slot.project else "global"


def _slot_json(slot: Slot) -> dict[str, object]:
    about = {"name": slot.name, "scope": _scope(slot), "project": slot.project or None}
    sizes = {
        "content": slot.content,
        "size": len(slot.content),
        "size_limit": slot.cap,
        "read_only": slot.read_only,
    }
    edited = {"author": slot.author or None, "edited_at": slot.edited_at}
    return {**about, **sizes, "description": memory.SLOTS[slot.name].description, **edited}
