import typer

from ...text_commands import NameAndTextCommand, TextCommand
from . import for_agents, for_the_owner

group = typer.Typer(
    help="Facts that all your agents share.\n\nExample: `rem-reflect memory recall staging database`",
    no_args_is_help=True,
)
# A fact may contain a word such as `--tls`, which must not be read as an option.
_ANY_WORD = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
for _command in (for_agents.recall, for_agents.get, for_agents.remember):
    group.command(cls=TextCommand, context_settings=_ANY_WORD)(_command)
group.command(cls=NameAndTextCommand, context_settings=_ANY_WORD)(for_agents.correct)
group.command("list")(for_the_owner.list_memories)
for _other in (for_the_owner.history, for_the_owner.todos, for_the_owner.restore):
    group.command()(_other)
