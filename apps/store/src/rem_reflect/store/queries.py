"""Loads a module's SQL from the file beside it, where `-- name: x` starts each statement."""


def beside(module_file: str) -> dict[str, str]:
    """The statements in the `.sql` file that is named like this module, by name."""
    with open(module_file.rpartition(".")[0] + ".sql", encoding="utf-8") as file:
        parts = (part.partition("\n") for part in file.read().split("-- name: ")[1:])
        return {name.strip(): statement for name, _, statement in parts}
