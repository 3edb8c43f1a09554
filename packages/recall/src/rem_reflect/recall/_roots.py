"""What the forms of one word have in common, by its script and language. Snowball does the stemming."""

from unicodedata import combining, name, normalize

from Stemmer import Stemmer

ROOT_MARK = "_"
"""Starts a root in a language other than English, so that it never matches an English word."""
_MIN_LATIN_ROOT, _MIN_ROOT = 4, 3
_STEMMER_OF_SCRIPT = {
    "ARMENIAN": "armenian",
    "CYRILLIC": "russian",
    "DEVANAGARI": "hindi",
    "GREEK": "greek",
    "TAMIL": "tamil",
}
# Letters that are typed plain although Unicode does not take them apart.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})
_ARABIC_LETTERS = str.maketrans("أإآىیک", "اااييك")
_ARABIC_ARTICLES = ("وال", "بال", "كال", "فال", "لل", "ال")
_HEBREW_PREFIXES = "והבלמשכ"
_INDIC_ROOT_LENGTH, _LONGEST_INDIC_ENDING = 6, 6
_stemmers: dict[str, Stemmer] = {}


def script(character: str) -> str:
    """The first word of a character's Unicode name, such as `LATIN` or `THAI`."""
    return name(character, "").partition(" ")[0]


def unaccented(word: str) -> str:
    """A lower-case word in Latin letters, without its accents."""
    return "".join(each for each in normalize("NFD", word) if not combining(each)).translate(_PLAIN_LETTERS)


def latin_roots(word: str, plain: str, languages: tuple[str, ...]) -> tuple[str, ...]:
    """The word's roots in English and in each of `languages`, both as it is spelled and without accents."""
    if len(plain) < _MIN_LATIN_ROOT:
        return ()
    english = _snowball("english", plain.replace("isation", "ization"))
    others = []
    for language in languages:
        for spelling in dict.fromkeys((word, plain)):
            root = _snowball(
                language, _portuguese_singular(spelling) if language == "portuguese" else spelling
            )
            others.append(root if root.isascii() else unaccented(root))
    roots = [english] if len(english) >= _MIN_LATIN_ROOT else []
    roots += [ROOT_MARK + root for root in others if len(root) >= _MIN_LATIN_ROOT]
    return tuple(dict.fromkeys(roots))


def other_forms(word: str, *, is_query: bool) -> list[str]:
    """The stem of a lower-case word in a script other than Latin, and then its other search terms."""
    written_in = script(word[0])
    language = _STEMMER_OF_SCRIPT.get(written_in)
    stem = _snowball(language, word) if language else word
    roots = []
    if written_in == "CYRILLIC":
        # Ukrainian and its neighbours have no stemmer, and most of their endings are vowels.
        roots = [stem.rstrip("аеєиіїйоуыьюя")]
    elif written_in == "ARABIC":
        stem = _without_article(word.translate(_ARABIC_LETTERS))
        roots = [_snowball("arabic", word), _snowball("arabic", "ال" + stem), _snowball("persian", stem)]
    elif written_in == "HEBREW":
        bare = [word[cut:] for cut in range(3) if not word[:cut].strip(_HEBREW_PREFIXES)]
        roots = [each[:-2] if each.endswith(("ים", "ות")) else each.removesuffix("ה") for each in bare]
    stem = stem if len(stem) > 1 else word
    forms = [stem, word, *(ROOT_MARK + root for root in roots if len(root) >= _MIN_ROOT)]
    if "\u0900" <= word[0] <= "\u0dff":
        forms += _indic_beginnings(word, is_query=is_query)
    return forms


def _indic_beginnings(word: str, *, is_query: bool) -> list[str]:
    """Terms by which a word is found with or without the case endings that these languages join to it."""
    # An ending replaces the last vowel sign.
    bare = word if word[-1].isalpha() else word[:-1]
    beginnings = [bare, word[:_INDIC_ROOT_LENGTH]]
    if not is_query:
        beginnings += [word[:-cut] for cut in range(1, _LONGEST_INDIC_ENDING + 1)]
    return [ROOT_MARK + each for each in beginnings if len(each) > _MIN_ROOT or each == word]


def _without_article(word: str) -> str:
    for article in _ARABIC_ARTICLES:
        if word.startswith(article) and len(word) >= len(article) + _MIN_ROOT:
            return word.removeprefix(article)
    return word


def _portuguese_singular(word: str) -> str:
    """`-ção` for `-ções`, `-coes` and `-cao`, and `-ão` for `-ões`, which Snowball would stem apart."""
    for ending, singular in (("coes", "ção"), ("cao", "ção"), ("ões", "ão"), ("oes", "ão"), ("ao", "ão")):
        if word.endswith(ending):
            return word.removesuffix(ending) + singular
    return word


def _snowball(language: str, word: str) -> str:
    if language not in _stemmers:
        _stemmers[language] = Stemmer(language, maxCacheSize=0)
    return str(_stemmers[language].stemWord(word))
