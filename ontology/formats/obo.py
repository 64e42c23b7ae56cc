"""OBO flat files, versions 1.2 and 1.4."""

import html
import re

from ontology.errors import InputError
from ontology.files import decode
from ontology.formats.limits import check_size
from ontology.formats.source import Source
from ontology.formats.tables import text_lines
from ontology.formats.vocabulary import LANGUAGE_CODES, Term, Vocabulary
from ontology.relations import KIND, PART

_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"(.*)')
_COMMENT = re.compile(r"(?:^|\s)!(?:\s.*)?$")
_MODIFIERS = re.compile(r"\s\{[^{}=]*=[^{}]*\}$")
# The Plant Ontology repeats a synonym's scope and language inside its text.
_SCOPE_NOTE = re.compile(r" \((?:\w+, )?exact(?:, \w+)?\)$")
_CITED_ID = re.compile(r" \([A-Z]+:\d+\)")
_PART_OF = ("part_of", "BFO:0000050")
Tags = list[tuple[int, str, str]]


def _unescaped(text: str) -> str:
    text = re.sub(r"\\(.)", lambda it: " " if it[1] in "nWt" else it[1], text)
    return re.sub(r"&#\d{1,7};?", lambda it: html.unescape(it[0]), text)


def _plain(value: str) -> str:
    return _unescaped(_MODIFIERS.sub("", _COMMENT.sub("", value).strip())).strip()


def _stanzas(text: str, name: str) -> list[tuple[int, str, Tags]]:
    stanzas: list[tuple[int, str, Tags]] = [(1, "header", [])]
    for number, line in enumerate(map(str.strip, text_lines(text, name)), 1):
        if line.startswith("["):
            stanzas.append((number, _plain(line).strip("[]").casefold(), []))
        elif line and not line.startswith("!"):
            tag, colon, value = line.partition(":")
            if not colon:
                cause = "expected `tag: value`. Correct the line, or download the file again."
                raise InputError(cause, name, f"line {number}")
            stanzas[-1][2].append((number, tag.strip().casefold(), value.strip()))
    check_size(name, concepts=len(stanzas) - 1)
    return stanzas


def _quoted(value: str, name: str, line: int) -> tuple[str, list[str]]:
    found = _QUOTED.match(value)
    if not found:
        raise InputError("this text needs a quote at each end. Add them.", name, f"line {line}")
    return _unescaped(found[1]), found[2].partition("[")[0].casefold().split()


def _fill(term: Term, tags: Tags, name: str) -> None:
    for line, tag, value in tags:
        if tag == "name" and (label := _plain(value)):
            term.labels[""] = [label]
        elif tag == "def":
            term.descriptions[""] = [_CITED_ID.sub("", _quoted(value, name, line)[0])]
        elif tag in ("synonym", "exact_synonym"):
            text, marks = _quoted(value, name, line)
            if tag == "exact_synonym" or "exact" in marks:
                note = _SCOPE_NOTE.search(text)
                marks += re.findall(r"\w+", note[0].casefold()) if note else []
                language = next((LANGUAGE_CODES[it] for it in marks if it in LANGUAGE_CODES), "en")
                texts = term.aliases if language == "en" else term.labels
                texts.setdefault(language, []).append(_SCOPE_NOTE.sub("", text))
        elif tag == "is_obsolete":
            term.obsolete = _plain(value).casefold() == "true"
        elif tag == "is_transitive":
            term.transitive = _plain(value).casefold() == "true"
        elif tag == "is_symmetric":
            term.symmetric = _plain(value).casefold() == "true"
        elif tag == "inverse_of":
            term.inverse = _plain(value)


def _add_links(found: Vocabulary, key: str, tags: Tags) -> None:
    for line, tag, value in tags:
        if tag in ("is_a", "relationship", "intersection_of"):
            words = _plain(value).split()
            if len(words) == 1 and tag != "relationship":
                found.links.append((key, KIND, words[0]))
            elif len(words) == 2 and tag != "is_a":
                relation = PART if words[0] in _PART_OF else words[0]
                found.links.append((key, relation, words[1]))
                if relation != PART:
                    found.relations.setdefault(relation, Term(relation))
            else:
                shape = "is_a: ID" if tag == "is_a" else f"{tag}: RELATION ID"
                raise InputError(f"write this as `{shape}`.", found.file, f"line {line}")
        elif tag in ("disjoint_from", "union_of", "equivalent_to"):
            found.skipped["logical axioms"] += 1


def read(data: bytes, name: str) -> Source:
    found = Vocabulary(name)
    (_, _, header), *stanzas = _stanzas(decode(data, name), name)
    for _, tag, value in header:
        found.skipped["imported files"] += tag == "import"
        if title := re.match(r'\S+[/:]title "([^"]+)"', value):
            found.title = title[1]
    for line, kind, tags in stanzas:
        if kind not in ("term", "typedef"):
            found.skipped["individuals"] += 1
            continue
        key = next((_plain(value) for _, tag, value in tags if tag == "id"), "")
        if not key:
            raise InputError("this entry has no id. Add one.", name, f"line {line}")
        terms = found.terms if kind == "term" else found.relations
        _fill(terms.setdefault(key, Term(key)), tags, name)
        if kind == "term":
            _add_links(found, key, tags)
    return Source.of_vocabulary(found)
