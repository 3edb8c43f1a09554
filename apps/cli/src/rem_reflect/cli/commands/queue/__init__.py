import typer

from ...text_commands import TextCommand
from . import answering, listing, targets, writers

group = typer.Typer()
group.callback(invoke_without_command=True)(listing.command)
group.command()(answering.render)
group.command(cls=TextCommand)(answering.answer)
for _command in (
    *(writers.brief, writers.done, writers.fail),
    *(targets.targets, targets.sync, targets.init, targets.trust),
):
    group.command()(_command)
