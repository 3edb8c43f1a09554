"""Cursor's transcripts name no folder, so the hook notes each conversation's."""

import json
import os


def note(store: str, conversation: str, folder: str) -> None:
    if not conversation.replace("-", "").replace("_", "").isalnum():
        return
    path = os.path.join(store, "cursor", f"{conversation}.json")
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(json.dumps({"project": folder}))
    except OSError:
        return
