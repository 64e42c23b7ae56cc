"""A rule in Prolog that a person can read, and in a teacher's and a student's words."""

from collections.abc import Sequence

from inference.misconceptions.evidence import Vocabulary
from inference.misconceptions.mining import Clause, Literal
from inference.misconceptions.prolog import quoted

# Each predicate's argument types (concept, relation, topic, number), and how it reads.
_PREDICATES = {
    ("believes", 3): ("crc", "“{} {} {}”"),
    ("link", 3): ("crc", "the course has “{} {} {}”"),
    ("renamed", 5): ("crccc", "the course has that link with {3} in the place of {4}"),
    ("exchanged", 5): ("crccc", "the course has that link with {3} and {4} exchanged"),
    ("sibling", 2): ("cc", "{} and {} have the same parent"),
    ("parent", 2): ("cc", "{} is directly under {}"),
    ("below", 2): ("cc", "{} comes under {}"),
    ("within", 2): ("cc", "{} is {} or comes under it"),
    ("within", 3): ("crc", "{0} is {2} or comes under it by “{1}”"),
    ("leaf", 1): ("c", "{} has nothing under it"),
    ("topic", 2): ("ct", "{} is in the topic {}"),
    ("is_concept", 2): ("cc", "{} is {}"),
    ("either_is", 3): ("ccc", "{} or {} is {}"),
    ("not_hierarchy", 1): ("r", "the relation is neither “is a kind of” nor “is a part of”"),
    ("neighbour", 2): ("cc", "the course links {} and {}"),
    ("lookalike", 2): ("cc", "{} is spelt much like {}"),
    ("manhattan", 3): ("ccn", "{} and {} are {} links apart"),
    ("semantic", 3): ("ccn", "{} and {} are {} steps apart in the hierarchy"),
    ("often_asked", 1): ("c", "many asked about {}"),
    ("often_missed", 1): ("c", "many left {} out"),
}
_CHECK_DIRECTION = "Read it aloud along the arrow. Which of the two should come first?"
_CHECK_RELATION = "These two are connected, but not in this way. What exactly joins them?"
_CHECK_CONCEPTS = "Two different ideas may be mixed up here. Which one is this really true of?"
_CHECK_LINK = "Many people think so, but it doesn't follow. Is it true of exactly these two?"


class Phrasing:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def prolog(self, clause: Clause) -> str:
        head, *body = (
            f"{it.name}({', '.join(arguments)})"
            for it, arguments in zip(clause, self._arguments(clause, prose=False), strict=True)
        )
        return f"{head} :- {', '.join(body)}." if body else f"{head}."

    def habit(self, clauses: Sequence[Clause]) -> str:
        """What holders do, to follow "students" or "you"."""
        return ", and ".join(dict.fromkeys(map(self._habit, clauses)))

    def feedback(self, clause: Clause) -> str:
        """For a student who draws one of the rule's links. It keeps the answer back."""
        if self._rewrites(clause):
            reverses = clause[0].arguments == clause[1].arguments[::-1]
            return _CHECK_DIRECTION if reverses else _CHECK_RELATION
        confuses = any(it.name in ("renamed", "exchanged") for it in clause)
        confuses |= "sibling" in self._moved(clause)
        return _CHECK_CONCEPTS if confuses else _CHECK_LINK

    def own_habit(self, clause: Clause) -> str:
        """What kind of error it is, naming nothing from the course."""
        if not self._rewrites(clause):
            return "these links seem to come from one mistaken idea"
        if clause[0].arguments == clause[1].arguments[::-1]:
            return "these links all point the wrong way"
        return "these links join the right concepts in the wrong words"

    @staticmethod
    def _rewrites(clause: Clause) -> bool:
        """Whether the clause keeps a course link's two concepts."""
        if len(clause) < 2 or clause[1].name != "link":
            return False
        return set(clause[0].arguments[::2]) == set(clause[1].arguments[::2])

    def _habit(self, clause: Clause) -> str:
        words = self._arguments(clause, prose=True)
        head, *body = (
            _PREDICATES[it.name, len(it.arguments)][1].format(*arguments)
            for it, arguments in zip(clause, words, strict=True)
        )
        if not body:
            return f"believe that {head}"
        for place in reversed(range(1, len(body))):
            if clause[place].name == clause[place + 1].name == "link":
                body[place] = body[place].removeprefix("the course has ")
        general = f"{head} where {' and '.join(body)}"
        if short := self._short(clause, words):
            return f"{short} ({general})" if body[1:] else short
        if moved := self._moved(clause):
            return f"{moved} ({general})"
        return f"draw {general}"

    def _moved(self, clause: Clause) -> str:
        """The plain name for a clause that moves one end of a course link, where there is one."""
        source, relation, target = clause[0].arguments
        links = [it.arguments for it in clause[1:] if it.name == "link"]
        relations = self.vocabulary.relations
        upward = {(a, b) for a, r, b in links if r >= 0 and relations[r].hierarchy}
        upward |= {(it[0], it[1]) for name, it in clause if name in ("parent", "below")}
        siblings = {frozenset(it.arguments) for it in clause if it.name == "sibling"}
        siblings |= {frozenset((a, b)) for a, top in upward for b, same in upward if top == same}
        for a, r, b in links:
            if r != relation or (a == source) == (b == target):
                continue
            old, new = (b, target) if a == source else (a, source)
            if {old, new} in siblings:
                return "give a link to a sibling of the right concept"
            if (old, new) in upward:
                return "give a link to a wider concept than the right one"
            if (new, old) in upward:
                return "give a link to a narrower concept than the right one"
            if a == source and (b, r, target) in links:
                return "run two links of a chain into one"
        return ""

    def _short(self, clause: Clause, words: list[list[str]]) -> str:
        """The plain name for a clause's first literal, where there is one."""
        if len(clause) > 1 and clause[1].name in ("renamed", "exchanged"):
            old, new = words[1][3:]
            exchanged = clause[1].name == "exchanged"
            return f"confuse {old} with {new}" if exchanged else f"write {new} for {old}"
        if not self._rewrites(clause) or max(clause[0].arguments[::2]) >= 0:
            return ""
        some = "some " if clause[2:] else ""
        (_, drawn, _), (_, stated, _) = clause[0].arguments, clause[1].arguments
        links = f"{some}“{words[1][1]}” links" if stated >= 0 else f"{some}links of any kind"
        backwards = " backwards" if words[0][0] != words[1][0] else ""
        if drawn == stated:
            return f"draw {links}{backwards}"
        return f"draw {links}{backwards} as “{words[0][1]}”"

    def _arguments(self, clause: Clause, prose: bool) -> list[list[str]]:
        typed = [self._typed(it) for it in clause]
        variables = [(kind, it) for literal in typed for kind, it in literal if it < 0]
        letters = {"c": iter("ABCDEFGHIJKL"), "r": iter("RSTUVW")}
        names = {}
        for kind, variable in dict.fromkeys(variables):
            if variables.count((kind, variable)) == 1:
                names[variable] = ("…" if kind == "r" else "something") if prose else "_"
            else:
                name = next(letters[kind])
                names[variable] = (
                    f"[any relation{'' if name == 'R' else ' ' + name}]"
                    if prose and kind == "r"
                    else name
                )
        return [
            [
                names[it] if it < 0 else self._constant(kind, it, prose, literal.name)
                for kind, it in arguments
            ]
            for literal, arguments in zip(clause, typed, strict=True)
        ]

    def _typed(self, literal: Literal) -> list[tuple[str, int]]:
        types = _PREDICATES[literal.name, len(literal.arguments)][0]
        typed = list(zip(types, literal.arguments, strict=True))
        is_link = literal.name in ("believes", "link") and literal.arguments[1] >= 0
        if is_link and self.vocabulary.relations[literal.arguments[1]].shown_flipped:
            typed.reverse()
        # The text is the rule's key, so it mustn't depend on an order that means nothing.
        if literal.name in ("either_is", "manhattan", "semantic", "sibling", "neighbour"):
            typed[:2] = sorted(typed[:2], reverse=True)
        if literal.name == "exchanged":
            typed[3:] = sorted(typed[3:], key=lambda it: self.vocabulary.course.labels[it[1]])
        return typed

    def _constant(self, kind: str, number: int, prose: bool, predicate: str) -> str:
        course = self.vocabulary.course
        if kind == "n":
            return str(number)
        if kind == "r":
            text = self.vocabulary.relations[number].phrase
        else:
            text = course.labels[number] if kind == "c" else list(course.topics)[number]
        if not prose:
            return quoted(text)
        return text if kind == "r" or predicate in ("believes", "link") else f"“{text}”"
