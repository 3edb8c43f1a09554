"""Keeps `@path` and `$name` from attaching anything, in a way that can be undone in the reply.

Each sign is replaced by a look-alike character that is not in the text. So any such character in the reply
came from us, and can be turned back.
"""

import re
from itertools import chain

_LOOK_ALIKES = {"@": "\uff20\ufe6b", "$": "\uff04\ufe69"}
_PRIVATE_USE = range(0xE000, 0xF900)
_BLANK = "\ufffd"


def escaped(text: str, signs: str) -> str:
    for sign, stand_in in _stand_ins(text, signs).items():
        text = re.sub(rf"{re.escape(sign)}(?=\S)", stand_in, text)
    return text


def restored(reply: str, text: str, signs: str) -> str:
    """The reply with the signs put back, even where JSON spells one as an escape.

    `text` is the unescaped prompt.
    """
    for sign, stand_in in _stand_ins(text, signs).items():
        pieces = reply.replace(stand_in, sign).split("\\\\")
        reply = "\\\\".join(re.sub(rf"\\u(?i:{ord(stand_in):04x})", sign, piece) for piece in pieces)
    return reply


def _stand_ins(text: str, signs: str) -> dict[str, str]:
    """For each sign in the text, the character that replaces it."""
    taken = set(text) | {chr(int(code, 16)) for code in re.findall(r"\\u([0-9a-fA-F]{4})", text)}
    chosen = {}
    for sign in signs:
        if sign in text:
            candidates = chain(_LOOK_ALIKES[sign], map(chr, _PRIVATE_USE))
            chosen[sign] = next((each for each in candidates if each not in taken), _BLANK)
            taken.add(chosen[sign])
    return chosen
