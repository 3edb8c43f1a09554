"""Where sessions ran, noted by the hook for an agent whose transcripts name no folder, such as Cursor."""

import json
import os


def note(store: str, agent: str, session: str, folder: str) -> None:
    """Writes `<store>/<agent>/<session>.json`, unless it exists."""
    if not session.replace("-", "").replace("_", "").isalnum():
        return
    path = os.path.join(store, agent, f"{session}.json")
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(json.dumps({"project": folder}))
    except OSError:
        return
