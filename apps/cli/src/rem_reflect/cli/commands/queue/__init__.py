import typer

from . import answering, listing, targets, writers

group = typer.Typer()
group.callback(invoke_without_command=True)(listing.command)
for _command in (
    *(answering.render, answering.answer),
    *(writers.brief, writers.done, writers.fail),
    *(targets.targets, targets.sync, targets.init, targets.trust),
):
    group.command()(_command)
