"""One module for each command. It offers `command`, a function, or `group`, a Typer of subcommands."""
