"""Labels that look alike and mean different things. No similarity score may join them."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from ontology.spec import Triple
from ontology.words import dictionary, is_negated, label_key, normalised, singular, stems, tokens

# Technical words are often missing from the word list, and these parts are what tell them apart.
_PREFIX = re.compile(
    "^(non|un|in(?!t[er])|im|il|ir|dis|de|anti|a[bd]|hyp(er|o)|int(er|ra)|m[ia]cro|e(nd|x|ct)o"
    "|pr[eo]|post|su(b|per|pra)|epi|ex|[ae]ff|[ei]mm?i|di|tri|bi|mono|uni|hom[oe]|me[st][oa])"
)
_SUFFIX = re.compile("(an[eo]l?|anal|[ey]ne|one|[ai]te|ide|[ao]se|[bp]last|ous|ic|ol|al|ine|yl)$")
_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
_ROMANS = "0 i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_NUMBERS = {
    **{
        word: str(value)
        for series in (_CARDINALS, _ORDINALS, _ROMANS)
        for value, word in enumerate(series.split())
    },
    **{f"{word}ty": f"{n}0" for n, word in enumerate(("thir", "for", "fif", "six"), 3)},
    **{"seventy": "70", "eighty": "80", "ninety": "90", "hundred": "100", "thousand": "1000"},
    **{"million": "1000000", "billion": "1000000000", "primary": "1", "secondary": "2"},
}
# Words that stand for a number only after a name: "type one", but not "is one type of".
_NUMBERS_AFTER_NAMES = ("i", "v", "x", "one")
_OPERATORS = frozenset("+#<>=≠%*^~|′!-")
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")  # Tt, AaBb
SHORT_LABEL = 5


def is_number_word(word: str) -> bool:
    return word.casefold() in _NUMBERS


def differ_by_part(typed: str, meant: str) -> bool:
    """Whether two words differ by a part that carries meaning, as abaxial and adaxial do."""
    for part in (_PREFIX, _SUFFIX):
        ours, theirs = part.search(typed), part.search(meant)
        if ours and theirs and part.sub("", typed) == part.sub("", meant):
            return True
    return False


@lru_cache(maxsize=100_000)
def numbers(text: str) -> frozenset[str]:
    """The numbers in a text, whether in figures, words or Roman numerals."""
    words = [word.casefold() for word in tokens(text)]
    found = set()
    for place, word in enumerate(words):
        is_after_name = place > 0 and "of" not in words[place + 1 : place + 3]
        if word in _NUMBERS and (is_after_name or word not in _NUMBERS_AFTER_NAMES):
            found.add(_NUMBERS[word])
        elif word[-1].isdigit():
            found.add(re.sub(r"[, ](?=\d{3}\b)", "", word))
    return frozenset(found)


def _case_matters(one: str, other: str, is_formula: bool) -> bool:
    """For two spellings of one word. All lower case is usually haste, and says nothing."""
    if one == other:
        return False
    if _GENOTYPE.fullmatch(one.casefold()):
        return True
    if one.islower() or other.islower() or len(one) > 4:
        return False
    if one[0] in "mM" and one[1:] == other[1:]:
        return True  # milli and mega
    return is_formula and len(one) == 2 and one[0] == other[0]  # Co and CO


def _notation(label: str) -> str:
    """The brackets, strokes and minus signs of a label that is a formula or a unit."""
    text = normalised(label)
    if re.search(r"[^\W\d]{3}", text):
        return ""
    return "".join(re.findall(r"[()/]|(?<=\b\w)\s*-\s*(?=\w\b)", text)).replace(" ", "")


def spelt_apart(one: str, other: str) -> bool:
    """Whether labels with the same letters differ in a capital or a sign that carries meaning."""
    ours, theirs = tokens(one), tokens(other)
    is_formula = all(len(word) <= 2 for word in ours)
    if any(
        _case_matters(word, twin, is_formula)
        for word, twin in zip(ours, theirs, strict=False)
        if word.casefold() == twin.casefold()
    ):
        return True
    is_acronym = any(label.isupper() and not re.search(r"\d", label) for label in (one, other))
    return not is_acronym and _notation(one) != _notation(other)


def same_label(one: str, other: str) -> bool:
    return label_key(one) == label_key(other) and not spelt_apart(one, other)


@lru_cache(maxsize=100_000)
def label_identity(label: str) -> str:
    """A key for grouping labels. It errs towards keeping them apart: co2 is not filed with CO2."""
    words = tokens(label)
    is_formula = all(len(word) <= 2 for word in words)
    cased = [word for word in words if is_formula or _GENOTYPE.fullmatch(word.casefold())]
    return " ".join([label_key(label), _notation(label), *cased])


def link_identity(words: Triple) -> tuple[str, str, str]:
    return label_identity(words.source), label_key(words.relation), label_identity(words.target)


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, normalised(label))).casefold().removesuffix("s")


def signs(text: str) -> frozenset[str]:
    return _OPERATORS.intersection(tokens(text))


def _words_contrast(typed: str, meant: str) -> bool:
    if differ_by_part(typed, meant):
        return True
    shorter, longer = sorted((typed, meant), key=len)
    start = longer.removesuffix(shorter)
    if len(shorter) > 3 and start != longer and (start in ("a", "an") or _PREFIX.fullmatch(start)):
        return True  # aerobic and anaerobic
    # Without a dictionary for them, a slip can't be told from another word.
    is_foreign = not (meant in dictionary() and meant.isascii())
    return is_foreign and len(typed) == len(meant) > 3 and OSA.distance(typed, meant) == 1


@lru_cache(maxsize=100_000)
def contrast(typed: str, name: str) -> bool:
    """Whether a label differs from a name by a number, sign, capital, negation or telling part."""
    if same_label(typed, name):
        return False
    if _letters(typed) == _letters(name):
        return True
    if numbers(typed) and numbers(name) and not numbers(typed) <= numbers(name):
        return not numbers(name) <= numbers(typed)
    ours, theirs = set(stems(typed)), set(stems(name))
    if max(len(ours), len(theirs)) > SHORT_LABEL:
        return False
    shared = ours & theirs
    if shared and (is_negated(typed) != is_negated(name) or signs(typed) != signs(name)):
        return True
    twins = {word.casefold(): word for word in tokens(name)}
    if any(_case_matters(word, twins.get(word.casefold(), word), False) for word in tokens(typed)):
        return True
    return any(
        _words_contrast(singular(word), other)
        for word in ours - shared
        for other in theirs - shared
    )


def statements_contrast(typed: str, stated: str) -> bool:
    """Whether two whole links both hold numbers, or both hold signs, and not the same ones."""
    for marks in (numbers, signs):
        ours, theirs = marks(typed) - {"|"}, marks(stated) - {"|"}
        if ours and theirs and not (ours <= theirs or theirs <= ours):
            return True
    return False
