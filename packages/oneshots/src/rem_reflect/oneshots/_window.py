"""Noticing that a server cut a prompt to fit the model's window.

Ollama keeps about half a window of a longer prompt, and replies as usual. Only its count of tokens shows the cut.
"""

import re
from unicodedata import east_asian_width

ADVICE = (
    "Give the model a larger window (for Ollama, OLLAMA_CONTEXT_LENGTH or a Modelfile's num_ctx; "
    "for llama.cpp, --ctx-size)"
)
# Prose has four or five characters to a token, and code has fewer.
_MOST_CHARACTERS_PER_TOKEN = 7
_WIDE_CHARACTER = 3  # A Chinese, Japanese or Korean character counts as this many.
# Half of the smallest window in use. A lower count is a placeholder, or leaves out what was cached.
_FEWEST_KEPT = 256
_RUN_OF_ONE_SIGN = re.compile(r"(.)\1{2,}", re.DOTALL)


def was_cut(sent: str, tokens_read: int | None) -> bool:
    """Whether the server counted fewer tokens than any model's tokenizer would make of the text."""
    if tokens_read is None or tokens_read < _FEWEST_KEPT:
        return False
    text = _RUN_OF_ONE_SIGN.sub(r"\1\1", sent)
    length = sum(_WIDE_CHARACTER if east_asian_width(each) == "W" else 1 for each in text)
    return tokens_read < length / _MOST_CHARACTERS_PER_TOKEN
