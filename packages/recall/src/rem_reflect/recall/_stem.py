"""The English stem that lesson signatures and the search indexes store."""

import re

_IRREGULAR = {
    "wrote": "write",
    "written": "write",
    "ran": "run",
    "made": "make",
    "kept": "keep",
    "built": "build",
    "left": "leave",
    "using": "use",
    "used": "use",
    "prs": "pr",
    "ids": "id",
}


def stem(word: str) -> str:
    """A lower-case English word without its ending: `queries` gives `query`, and `running` gives `run`.

    Stems are stored, in the signatures of lessons and in both search indexes, so a change needs a migration.
    """
    word = _IRREGULAR.get(word, word).removesuffix("'s")
    if len(word) < 4 or not word.replace("-", "").isalpha():
        return word
    if word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and re.search("[aeiouy].", word[: -len(ending)]):
            word = word[: -len(ending)]
            break
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    if len(word) > 3:
        word = word.removesuffix("e")
    return word[:-1] + "s" if word.endswith(("iz", "yz")) else word
