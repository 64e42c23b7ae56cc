"""An ontology's terms in all their languages, and the course that one language makes of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ontology.errors import InputError
from ontology.formats.details import checked_course
from ontology.relations import KIND, PART, Relations
from ontology.spec import CourseSpec, tidy

ENGLISH = "en"
LANGUAGE_CODES = {
    **{"english": "en", "spanish": "es", "french": "fr", "german": "de", "italian": "it"},
    **{"portuguese": "pt", "dutch": "nl", "russian": "ru", "japanese": "ja", "chinese": "zh"},
    **{"korean": "ko", "arabic": "ar", "hindi": "hi", "polish": "pl", "turkish": "tr"},
}
# Texts by language code, or by "" where the file gives none.
Texts = dict[str, list[str]]


def language_code(tag: str) -> str:
    return LANGUAGE_CODES.get(tag.casefold(), tag.casefold().partition("-")[0])


@dataclass
class Term:
    """A concept or a relation. `name` comes from its id, and `is_worded` if that reads well."""

    name: str
    is_worded: bool = False
    labels: Texts = field(default_factory=dict)
    aliases: Texts = field(default_factory=dict)
    descriptions: Texts = field(default_factory=dict)
    obsolete: bool = False
    transitive: bool = False
    symmetric: bool = False
    inverse: str = ""

    def wordings(self, language: str, others: Iterable[str]) -> list[str]:
        """The label and then the aliases, from another language if this one has no label."""
        wanted = [language, ""]
        if not any(it in self.labels for it in wanted) and not (
            self.is_worded and language == ENGLISH
        ):
            wanted += [it for it in (ENGLISH, *others, *self.labels) if it in self.labels][:1]
        if language != ENGLISH and language in self.labels:
            wanted.remove("")
        labels = [text for it in wanted for text in self.labels.get(it, ())] or [self.name]
        aliases = [text for it in wanted for text in self.aliases.get(it, ())]
        return list(dict.fromkeys(filter(None, map(tidy, labels + aliases))))


@dataclass
class Vocabulary:
    """Links join term ids by KIND, PART or the id of one of `relations`."""

    file: str
    title: str = ""
    terms: dict[str, Term] = field(default_factory=dict)
    relations: dict[str, Term] = field(default_factory=dict)
    links: list[tuple[str, str, str]] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    @cached_property
    def languages(self) -> list[str]:
        """The languages of the labels: the default first, and then the commonest."""
        counts = Counter(it or ENGLISH for term in self.terms.values() for it in term.labels)
        return sorted(counts, key=lambda it: (it != ENGLISH, -counts[it])) or [ENGLISH]

    def course(self, language: str) -> tuple[CourseSpec, Counter[str], list[str]]:
        """The course, counts of what it leaves out, and remarks on what was changed."""
        skipped, others = self.skipped.copy(), self.languages
        terms = {key: it for key, it in self.terms.items() if not it.obsolete}
        if not terms:
            cause = "has no SKOS concepts, OWL classes or OBO terms. Imports aren't followed."
            raise InputError(cause, self.file)
        skipped["obsolete terms"] = len(self.terms) - len(terms)
        phrases, relations = self._relations(language)
        stated = dict.fromkeys((s, phrases.get(r, r), t) for s, r, t in self.links)
        links = [it for it in stated if it[0] in terms and it[2] in terms]
        skipped["links to obsolete or outside terms"] = len(stated) - len(links)
        closing = _closing_links(links)
        skipped["links that make a term its own kind or part"] = len(closing)
        links = [it for it in links if it not in closing]
        wordings = {key: it.wordings(language, others) or [key] for key, it in terms.items()}
        labels = _distinct_labels({key: it[0] for key, it in wordings.items()}, links, terms)
        concepts = {}
        for key, term in terms.items():
            texts = (term.descriptions.get(it) for it in (language, "", ENGLISH))
            description = tidy(next(filter(None, texts), [""])[0])
            concepts[labels[key]] = {"aliases": wordings[key][1:], "description": description}
        used = {link[1] for link in links}
        tree = {
            "title": self.title,
            "relations": {phrase: it for phrase, it in relations.items() if phrase in used},
            "concepts": concepts,
            "links": [(labels[s], phrase, labels[t]) for s, phrase, t in links],
        }
        remarks = []
        if renamed := [label for key, label in labels.items() if label != wordings[key][0]]:
            remarks.append(f"Repeated labels told apart ({len(renamed)}), as in “{renamed[0]}”.")
        foreign = sum(language not in it.labels for it in terms.values())
        if foreign and language != ENGLISH:
            remarks.append(f"Terms with no label in “{language}” keep another ({foreign}).")
        return checked_course(tree, self.file), skipped, remarks

    def _relations(self, language: str) -> tuple[dict[str, str], dict[str, dict[str, Any]]]:
        """Each relation's phrase, and its declaration. None is declared to differ from another."""
        built_in = Relations({}, ())
        phrases: dict[str, str] = {}
        aliases: dict[str, list[str]] = {}
        for key, term in self.relations.items():
            wordings = [tidy(it.replace("_", " ")) for it in term.wordings(language, ())]
            phrase, *aliases[key] = list(filter(None, wordings)) or [key]
            phrases[key] = PART if phrase.casefold() in ("part of", "is part of") else phrase
        inverses = {it.inverse: key for key, it in self.relations.items() if it.inverse}
        declared: dict[str, dict[str, Any]] = {}
        for key in dict.fromkeys(link[1] for link in self.links if link[1] in phrases):
            term = self.relations[key]
            inverse = phrases.get(term.inverse or inverses.get(key, ""), "")
            if inverse not in declared and not built_in.wording(phrases[key]):
                declared[phrases[key]] = {
                    "aliases": aliases[key],
                    "inverse": [inverse] if inverse not in ("", phrases[key]) else [],
                    "transitive": term.transitive,
                    "symmetric": term.symmetric,
                    "inherited": not term.symmetric,
                    "distinct": False,
                }
        return phrases, declared


def _closing_links(links: list[tuple[str, str, str]]) -> set[tuple[str, str, str]]:
    """The back edges of a depth-first search, without which the hierarchies have no cycles."""
    closing = set()
    for relation in (KIND, PART):
        above = defaultdict(list)
        for source, phrase, target in links:
            if phrase == relation:
                above[source].append(target)
        is_open: dict[str, bool] = {}
        for start in list(above):
            path = [] if start in is_open else [(start, iter(above[start]))]
            while path:
                term, parents = path[-1]
                is_open[term] = True
                if (parent := next(parents, None)) is None:
                    is_open[path.pop()[0]] = False
                elif parent not in is_open:
                    path.append((parent, iter(above[parent])))
                elif is_open[parent]:
                    closing.add((term, relation, parent))
    return closing


def _distinct_labels(
    labels: dict[str, str], links: list[tuple[str, str, str]], terms: dict[str, Term]
) -> dict[str, str]:
    """Of terms with one label, the best linked keeps it and the others add their parent's."""
    parents = {source: target for source, phrase, target in links if phrase in (KIND, PART)}
    degrees = Counter(end for source, _, target in links for end in (source, target))
    taken, given, repeats = set(labels.values()), set(), Counter[str]()
    distinct = dict(labels)
    for key in sorted(labels, key=lambda it: -degrees[it]):
        label = labels[key]
        if label in given:
            parent = labels.get(parents.get(key, key), label)
            glosses = [parent if parent != label else terms[key].name, terms[key].name]
            while (longer := f"{label} ({glosses[0]})") in taken:
                repeats[label] += 1
                glosses = glosses[1:] or [str(repeats[label])]
            distinct[key] = longer
            taken.add(longer)
        given.add(label)
    return distinct
