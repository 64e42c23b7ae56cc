"""Reduce a label to what matters: case, spacing, articles and plurals don't."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

# A number with its sign and separators, a word, or a symbol that carries meaning (C++, Cl-).
_TOKEN = re.compile(
    r"(?:(?<!\w)-)?\d+(?:[.,:/\- ]\d+)*"
    r"|[^\s\d_\-‐-—.,:;!?'\"“”`()\[\]{}/\\&+#<>=≠%*^~|@$′]+"
    r"|[&+#<>=≠%*^~|@$′]|(?<=\w)-(?!.)|(?<=\b\w)!|(?<=\w\))!"
)
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘´`ʼ′", "'") | {"″": "''"})
# Marks after a lone letter or a figure, as in f'(x) and 5', unless they close a quotation.
_PRIMES = re.compile(r"(?<!')(\b[^\W\d]|\d)('+)(?!\w)")
_POWER = re.compile(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])(?<![⁰¹²³⁴-⁹])")
_POSSESSIVE = re.compile(r"(?<=[^\W\d])'s\b", re.IGNORECASE)
_CONTRACTION = re.compile(r"\b(is|are|does|do|has|have)n'?t\b", re.IGNORECASE)
_IRREGULAR_PLURAL = re.compile(r"(a|ae|i|men|children|[lm]ice|feet|teeth|geese)$")
# The word list reads these as forms of another word.
_SINGULARS = {"leaves": "leaf", "axes": "axis", "phyla": "phylum", "has": "have"}
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        "and or of to in on at by for from with as into is are be been it its their that which "
        "who this these have can may such so when how what do also only",
    )
)
_NEGATIONS = re.compile(
    r"\b(not|no|never|non|cannot|neither|nor|without|unlike|lacks?|unrelated"
    r"|(is|are|does|do|ca|wo|has|have|was|were|did|should|could|would)n'?t)\b|≠",
    re.IGNORECASE,
)


@cache
def dictionary() -> Mapping[str, str]:
    """English word forms and their lemmas."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def normalised(text: str) -> str:
    """One form for each character, without invisible ones. 10² becomes 10^2, and not 102."""
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = _POWER.sub("^", text)
    text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))
    return text.replace("!=", "≠").replace("−", "-").strip()


def tokens(text: str) -> list[str]:
    """The label's words in their own case, without articles."""
    return list(_tokens(text))


@lru_cache(maxsize=20_000)
def _tokens(text: str) -> tuple[str, ...]:
    text = _CONTRACTION.sub(r"\1 not", normalised(text))
    text = _PRIMES.sub(lambda found: found[1] + "′" * len(found[2]), text)
    found = _TOKEN.findall(_POSSESSIVE.sub("", text))
    kept = [
        "and" if word == "&" else word
        for place, word in enumerate(found)
        if not _is_article(found, place)
    ]
    return tuple(kept or found)


def _is_article(found: list[str], place: int) -> bool:
    word = found[place]
    if place == len(found) - 1 or not found[place + 1][-1].isalnum():
        return False  # "vitamin A", "A+"
    if word == "A" and place > 0:
        return found[place - 1].isupper() and found[place + 1].isupper()  # not "type A blood"
    return word.casefold() in ("a", "an", "the")


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    """The word in lower case and in the singular. Other inflections change meaning, so stay."""
    lower = word.casefold()
    if lower in _SINGULARS:
        return _SINGULARS[lower]
    if word[:-1].isupper() and word[-1] == "s" and len(word) > 2:
        return lower[:-1]  # CPUs
    if word[-1] == "S" and (len(word) <= 3 or word in dictionary()):
        return lower  # IDS is not several IDs, nor AIDS several aids
    lemma = dictionary().get(lower)
    if not lower.endswith("s"):
        return lemma.casefold() if lemma and _IRREGULAR_PLURAL.search(lower) else lower
    if lemma:
        return lemma.casefold()
    if len(lower) <= 4 or lower.endswith(("ss", "us", "is")) or not re.search("[aeiouy]", lower):
        return lower
    return re.sub(r"(?<=ss|ch|sh)es$|s$", "", re.sub("ies$", "y", lower))


def stems(text: str) -> list[str]:
    return [singular(word) for word in tokens(text)]


def content_words(text: str) -> list[str]:
    """The stems that carry the meaning."""
    words = stems(text)
    return [word for word in words if word not in _FUNCTION_WORDS] or words


@lru_cache(maxsize=100_000)
def label_key(text: str) -> str:
    """Labels with equal keys name the same thing."""
    return "".join(stems(text)) or text.strip()


def is_negated(text: str) -> bool:
    return bool(_NEGATIONS.search(normalised(text).replace("_", " ")))


def split_gloss(label: str) -> tuple[str, str]:
    """("Virtual Private Network", "VPN") for a label that ends in brackets."""
    found = re.fullmatch(r"(.*\S)\s+\(([^()]+)\)", label.strip())
    return (found[1], found[2]) if found else (label, "")


def acronym_forms(label: str) -> list[str]:
    """Both halves of "Virtual Private Network (VPN)", if one abbreviates the other."""
    halves = split_gloss(label)
    if not halves[1]:
        return []
    short, long = sorted(halves, key=len)
    letters = short.removesuffix("s").casefold()
    words = [word.casefold() for word in tokens(long)]
    initials = (
        "".join(word[0] for word in words),
        "".join(word[0] for word in words if word not in ("of", "and", "for")),
    )
    return list(halves) if len(letters) > 1 and letters in initials else []


def english_share(texts: Iterable[str]) -> float:
    """The share of the texts' words that are English. With no words, it is 1."""
    words = [word for text in texts for word in tokens(text) if word.isalpha()]
    known = dictionary()
    found = sum(word.casefold() in known or word.capitalize() in known for word in words)
    return found / len(words) if words else 1.0
