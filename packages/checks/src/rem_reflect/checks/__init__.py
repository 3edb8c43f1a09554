"""Rules for coding agents in plain sentences, judged over their commands and edits."""

__all__: list[str] = []
