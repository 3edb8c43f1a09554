"""Loading the prompts that a feature keeps in its `prompts/` folder."""

from pathlib import Path


def read_prompt(module_file: str, name: str) -> str:
    """The text of `prompts/<name>` beside the module whose `__file__` is given."""
    return (Path(module_file).with_name("prompts") / name).read_text("utf-8")
