"""Whether a text forbids something, and whether a prompt corrects the agent."""

import re
from functools import lru_cache

from ._markers import forbids
from ._typed import own_sentences

_FORBIDS = re.compile(
    r"\b(?:(?:do not|don'?t|never)(?! (?:forget|mind))|(?:must|should|shall|may|let'?s) not|mustn't|shouldn't"
    r"|avoid|stop \w{2,20}ing|not to|no more|forbidden|prohibited|not allowed)\b|^\W{0,8}no (?!problem"
    r"|worr)\w"
)
_FIRST_CLAUSE = re.compile(
    r"[;。；，]|[.!?] | [-—–] |, (?=(?:and |but )?(?:not|never|don'?t|do not)\b)| and "
)
_PREAMBLE = re.compile(r"\W{0,8}(?:(?:no|nope|stop|wait|actually)[,.!] |不[对對是]，)?")

_CORRECTS = re.compile(
    r"^(?:(?:oh|ah|hmm+|ok|okay|ugh|um+|but|hey|please|actually)\W{1,3}){0,3}"
    r"(?:(?:no+|nope|nah)(?:[,.!:;]| -|$| (?:no|wait|don'?t|i|we|you|that|not|use|revert|remove)\b)"
    r"(?! ?(?:problem|worries|thanks|thank you|that's (?:fine|all|ok)|it's (?:fine|ok)))"
    r"|(?:stop|wait|wrong|incorrect)(?:[,.!:]|$)|stop (?:\w{2,20}ing|that|it)\b"
    r"|not (?:that|like|what|there)\b"
    r"|(?:don'?t|do not|never) (?!worry|mind|know|think|care|forget|see|have|we\b|you\b|hesitate)\w"
    r"|(?:undo|revert) (?:that|this|it|those|these|your)\b)"
)
_BLAMES = re.compile(
    r"\b(?:(?:that|this|it)(?:'s| is| was) (?:still |just |all )?(?:wrong|incorrect|not (?:right|correct"
    r"|what))"
    r"|i (?:already |just )?(?:told you|asked you (?:not )?to)|i (?:said|meant)\b|i didn'?t (?:ask|say|want)"
    r"|you (?:forgot|missed|broke|ignored|keep \w{2,20}ing|shouldn'?t|should (?:not|have)|were supposed)"
    r"|you (?:didn'?t|did not|haven'?t) |why (?:did|are|would|didn'?t) you|how many times|not what i"
    r"|the wrong (?:file|branch|folder|directory|place|one|command|approach))"
)
_CORRECTS_CJK = re.compile(
    "(?<![对對])不[对對](?![称齐外稱齊])|^不是[，,这那]|(?:^|[你搞弄写改])[错錯]了|我说过|我說過|说了多少|违反"
    "|(?:^|[，,请])(?:不要|别(?![的人]))(?!担心|客气|忘)"
    "|違います|違う(?:[、。よ！!]|$)|ちがう|そうじゃな|そうではな|間違って|やめて|言った(?:よ|でしょ|はず)"
    "|^いや[、,]|(?<!気にし|心配し)ないで"
    "|^아니(?:[,. ]|야|요|$)|그게 아니|틀렸|잘못 ?(?:했|됐)|(?<!걱정하)(?<!잊)지 ?마|했잖아|말했"
)


def plain(text: str) -> str:
    """Lower case with straight apostrophes, and as long as the text, so that offsets carry over."""
    if text.isascii():
        return text.lower()
    return text.replace("İ", "i").lower().replace("’", "'")


def is_negative(text: str) -> bool:
    """Whether an instruction forbids rather than asks. Its first clause decides."""
    low = plain(text)
    preamble = _PREAMBLE.match(low)
    clause = _FIRST_CLAUSE.split(low[preamble.end() if preamble else 0 :], maxsplit=1)[0]
    return bool(_FORBIDS.search(clause) or forbids(clause))


@lru_cache(maxsize=4096)
def corrects(sentence: str) -> bool:
    low = plain(sentence)
    return bool(
        _CORRECTS.match(low) or _BLAMES.search(low) or (not low.isascii() and _CORRECTS_CJK.search(low))
    )


def is_correction(text: str) -> bool:
    """Whether the typed part of a prompt tells the agent that it went wrong."""
    sentences = own_sentences(text)
    # Deep in a request, "don't" is part of the specification.
    later = (one for one in sentences[1:4] if not is_negative(one) or "told you" in one)
    return any(map(corrects, sentences[:1])) or any(map(corrects, later))
