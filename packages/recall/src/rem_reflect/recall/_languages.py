"""The small words of each language. They say which language a text is in, and are not searched for."""

from collections.abc import Set

_ENGLISH = """a about after again all also am an and any are as at be been before being but by can
    could did do does don doesn for from had has have here how i if in instead into is isn
    it its just let lets ll make may me more must my never always no not now of off on once
    one only or other our out over please re s shall should so some such sure t than that
    the their them then there these they this those to too under up us ve very was we were
    what when where whether which while who why will with without would you your"""
# By the name of the language's Snowball stemmer. Words that programmers use, such as `os`, are left out.
_LATIN = {
    "czech": "a do i je jsou jak jen kde na nebo od po pro se si to že při každý",
    "danish": "af at den der det en er et for fra hver i ikke med og om på skal til",
    "dutch": "aan bij de een elke en het hoe in is met naar niet op te van voor waar worden wordt zijn",
    "finnish": "aina ei ja joka kun miten missä mutta on ovat tai että",
    "french": """à au aux avec ce ces cette chaque dans de des du elle en est et il je la le les ne nous on
        ou où par pas pour que quel quelle qui se sont sur un une vous""",
    "german": """am an auf aus bei bitte das dem den der des die ein eine einem einen einer es für ich im in
        ist mit nach nicht nur oder sich sie sind und vom von vor wann was werden wie wir wird wo zu zum zur""",
    "hungarian": "a az egy és hogy is minden nem vagy van",
    "indonesian": "adalah akan atau dan dari dengan di ini itu ke pada setiap tidak untuk yang",
    "italian": """a al alla che come con da dal dei del della delle di e è gli i il in la le lo nel nella non
        ogni per si sono su sul un una""",
    "norwegian": "av den det en er et for fra hver i ikke med og om på skal til",
    "polish": "co czy dla do i jak jest na nie od oraz po przez się są to w z za że",
    "portuguese": """a ao as cada com como da das de do dos e é em está na nas no nos não o onde para pela
        pelo por que são se um uma""",
    "romanian": "care cu de din este în la nu o pe pentru se sunt și un",
    "spanish": """a al cada como cómo con de del dónde el en es está la las lo los no para por que qué se
        son su un una y""",
    "swedish": "att av den det en ett från för i inte med och om på till varje är",
    "turkish": "bir bu da de her için ile mi nasıl ve veya",
}
_OTHER_SCRIPTS = """без бы вы где да для до если за из или как когда ли мы на не но он она они от по
    пожалуйста при так то только что это этот все всегда никогда та це що як
    από για δεν είναι θα και με να οι σε στη στην στο τα τη την της το του των
    إلى الى أن أو التي الذي على عن في كل كيف لا ما مع من هذا هذه هل از است این با به در را که ها های
    של את על עם לא זה כל
    और एक कर करें का कि की के को क्या कैसे था नहीं ने पर में यह लिए से हर है हैं हो होता होती
    এই এবং থেকে না হয় করে ஒரு இந்த மற்றும்"""

ENGLISH_STOP_WORDS = frozenset(_ENGLISH.split())
OTHER_STOP_WORDS = frozenset(_OTHER_SCRIPTS.split())
LATIN_STOP_WORDS = {language: frozenset(words.split()) for language, words in _LATIN.items()}


def latin_languages(words: Set[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """The languages besides English that a text with these words may be in, and its stop words in them.

    A text with no small word to judge by, as most queries are, may be in any of them.
    """
    counts = {language: len(words & small) for language, small in LATIN_STOP_WORDS.items()}
    most, english = max(counts.values()), len(words & ENGLISH_STOP_WORDS)
    if english > most:
        return (), frozenset()
    # One or two small words can mislead, so a near miss still counts.
    possible = tuple(language for language, count in counts.items() if count >= max(min(most, 1), most - 1))
    if most == english or len(words) == 1:
        return possible, frozenset()
    return possible, frozenset().union(*(LATIN_STOP_WORDS[each] for each in possible if counts[each] == most))
