"""What a linking phrase means: which relations it can stand for, and which way round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ontology.labels import LabelIndex
from ontology.spec import RelationSpec
from ontology.words import dictionary, is_negated, label_key, tokens

KIND = "is a kind of"
PART = "is a part of"

_BUILT_IN = {
    KIND: RelationSpec(
        transitive=True,
        aliases=[
            *("is a", "is a type of", "is a sort of", "is a form of", "is an example of"),
            *("is a subclass of", "is a subtype of", "is an instance of", "is a variety of"),
            *("is one kind of", "is one type of", "is one of", "isa"),
        ],
        inverse=[
            *(
                "has as a kind",
                "has kind",
                "has type",
                "has subtype",
                "has subclass",
                "has example",
            ),
            *("such as", "for example", "for instance", "e.g."),
        ],
    ),
    PART: RelationSpec(
        transitive=True,
        aliases=["is a component of", "is one part of", "is a constituent of", "makes up"],
        inverse=[
            *("has as a part", "has part", "has component", "consists of", "is composed of"),
            *("is made of", "is made up of"),
        ],
    ),
}
# These fit either built-in relation, so they are never held to be the wrong one.
_WHOLE_FIRST = ("includes", "including", "has", "contains", "comprises", "encompasses")
_WHOLE_LAST = ("belongs to", "is in", "is included in", "is contained in")
# People write these in both directions ("types of" heads a list), so they are never reversed.
_UNDIRECTED = (
    *("is", "and", "or", "of", "to", "for", "with", "in", "like", "vs", "versus", "aka", "="),
    *("is related to", "relates to", "is associated with", "is connected to", "is linked to"),
    *("interacts with", "is similar to", "is the same as", "is the opposite of", "equals"),
    *("differs from", "is different from", "contrasts with", "works with", "means"),
    *("is also known as", "is also called", "type", "kind", "example", "part"),
)
_COPULAS = ("is", "are")


class Sense(NamedTuple):
    relation: str
    flipped: bool = False


@dataclass(frozen=True)
class Wording:
    """The meaning of a phrase. With several senses it is ambiguous."""

    senses: tuple[Sense, ...]
    directed: bool = True

    @property
    def sole(self) -> Sense | None:
        return self.senses[0] if len(self.senses) == 1 and self.directed else None


@dataclass(frozen=True)
class Relation:
    label: str
    spec: RelationSpec = field(compare=False)
    declared: bool = True


@lru_cache(maxsize=20_000)
def core(phrase: str) -> str:
    """The phrase without "which is" and articles, so "which are kinds of" is "kind of"."""
    words = [word for word in tokens(phrase) if word.casefold() not in ("its", "their")]
    while len(words) > 1 and words[0].casefold() in ("which", "that", "who"):
        words = words[1:]
    if words and words[0].casefold() in _COPULAS:
        rest = words[1:]
        if [word.casefold() for word in rest] in (["a"], ["an"]):
            return "isa"
        words = rest or ["is"]
    return " ".join(words)


@lru_cache(maxsize=20_000)
def _verb(phrase: str) -> tuple[tuple[str, ...], bool]:
    words = core(phrase).casefold().split()
    lemmas = tuple(dictionary().get(it, it) for it in words if it not in ("was", "were", "by"))
    return lemmas, words[-1:] == ["by"]


class Relations:
    """The built-in relations, the declared ones, and phrases that links merely use."""

    def __init__(self, declared: Mapping[str, RelationSpec], used: Iterable[str]) -> None:
        self.all = {name: Relation(name, spec) for name, spec in _BUILT_IN.items()}
        self._wordings: dict[str, Wording] = {}
        for name, spec in _BUILT_IN.items():
            self._add(name, name, spec)
        for phrases, flipped in ((_WHOLE_FIRST, True), (_WHOLE_LAST, False)):
            either = Wording((Sense(KIND, flipped), Sense(PART, flipped)))
            self._wordings |= dict.fromkeys(map(core, phrases), either)
        self._wordings["is"] = Wording((Sense(KIND),), directed=False)
        self._wordings["can be"] = Wording((Sense(KIND, flipped=True),), directed=False)
        self._reindex()
        built_in = self._index
        self._undirected = LabelIndex((core(phrase), True) for phrase in _UNDIRECTED)
        for label, spec in declared.items():
            self._declare(label, spec, built_in)
        self._reindex()
        # Relations whose wordings are spelt out, so that a typed one has a fair chance.
        self.listed = set(self.all)
        self._adopt(used)
        self.wording = lru_cache(maxsize=20_000)(self._wording)

    def _reindex(self) -> None:
        self._index = LabelIndex(self._wordings.items())

    def _add(self, name: str, label: str, spec: RelationSpec) -> None:
        for phrases, back in (([label, *spec.aliases], False), (spec.inverse, True)):
            wording = Wording((Sense(name, back and not spec.symmetric),))
            self._wordings |= dict.fromkeys(map(core, phrases), wording)

    def _declare(self, label: str, spec: RelationSpec, built_in: LabelIndex[Wording]) -> None:
        meaning = built_in.exact(core(label))
        name = next((it for it in _BUILT_IN if meaning == {Wording((Sense(it),))}), label)
        self._add(name, label, spec)
        if name in _BUILT_IN:
            base = _BUILT_IN[name]
            spec = spec.model_copy(
                update={
                    "transitive": True,
                    "aliases": base.aliases + spec.aliases,
                    "inverse": base.inverse + spec.inverse,
                }
            )
        self.all[name] = Relation(name, spec, declared=spec.distinct)

    def _adopt(self, used: Iterable[str]) -> None:
        seen: set[str] = set()
        for phrase in dict.fromkeys(used):
            key = core(phrase)
            if key and not self._index.exact(key) and label_key(key) not in seen:
                seen.add(label_key(key))
                self.all[phrase] = Relation(phrase, RelationSpec(), declared=False)
                self._wordings[key] = Wording((Sense(phrase),), not self._undirected.exact(key))
        self._reindex()

    def _wording(self, phrase: str) -> Wording | None:
        """The phrase's meaning, or None if the course doesn't know it."""
        key = core(phrase)
        if not key:
            return None
        if found := self._index.exact(key):
            senses = sorted({sense for wording in found for sense in wording.senses})
            return Wording(tuple(senses), all(wording.directed for wording in found))
        return None if is_negated(phrase) else self._index.match(key)

    def in_another_form(self, phrase: str) -> tuple[str, bool] | None:
        """A known phrase with the same verb, and whether one is the other's passive.

        Tense and voice can change a claim, so this serves questions and never verdicts.
        """
        verb, passive = _verb(phrase)
        known = ((it, *_verb(it)) for it in self._wordings)
        return next(((it, other != passive) for it, same, other in known if same == verb), None)

    def name(self, phrase: str) -> str | None:
        """The one relation that the phrase stands for."""
        wording = self.wording(phrase)
        return wording.senses[0].relation if wording and len(wording.senses) == 1 else None

    def differ(self, one: str, other: str) -> bool:
        """Whether the course declares that the two are different relations."""
        first, second = self.all[one], self.all[other]
        return (
            one != other
            and first.declared
            and second.declared
            and other not in map(self.name, first.spec.overlaps)
            and one not in map(self.name, second.spec.overlaps)
        )

    def suggest(self, phrase: str) -> list[str]:
        """Phrases of this course that are spelt much like this one."""
        return LabelIndex((offer, offer) for offer in self.offered()).suggest(phrase)

    def offered(self) -> list[str]:
        """Each relation's name and first inverse wording, to offer as a student types."""
        phrases = (
            phrase for it in self.all.values() for phrase in (it.label, *it.spec.inverse[:1])
        )
        return sorted((it for it in phrases if not is_negated(it)), key=str.casefold)
