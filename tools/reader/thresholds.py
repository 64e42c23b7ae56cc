"""What each pair of thresholds would give: python -m tools.reader.thresholds

Each course, and each third of the real class, is read with a deciding scorer that was fitted
without it. The comparer saw none of them.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product

from inference.reading.reader import Reader
from inference.reading.scorers import Scorers
from inference.reading.weighing import Thresholds
from ontology.judging.interpreter import Interpreter
from ontology.verdicts import Judge
from tools.reader.examples import Subject
from tools.reader.fitting import FOLDS, Fitting
from tools.reader.real_class import REAL

TRUE = ("stated", "beyond", "aside")


def _tally(reader: Reader, subject: Subject) -> Counter[str]:
    judge, counts = Interpreter(Judge(subject.course)).judge, Counter[str]()
    for student in {example.student for example in subject.examples}:
        own = [example for example in subject.written if example.student == student]
        links = [example.words for example in own]
        readings = reader.read(links, links)
        for example in own:
            verdict = judge(example.words, readings[example.words]).verdict
            truth = "true" if example.label in TRUE else "false"
            mark = "ticked" if verdict.is_right else "crossed" if verdict.is_wrong else "left"
            if example.label != "empty":
                counts.update([truth, f"{truth} {mark}"])
            if example.label == "stated":
                counts.update(stated=1, confirmed=verdict.is_right)
    return counts


def _kind(subject: Subject) -> str:
    if subject.name == REAL:
        return "real class"
    return "outlines" if subject.is_outline else "networks"


def main() -> None:
    fitting, shipped = Fitting(), Scorers.shipped()
    everything = [*fitting.held_out, *fitting.real]
    rows = {subject: fitting.deciding_rows(subject, shipped.ranking) for subject in everything}
    courses = [subject for subject in everything if not subject.is_bank]
    choices = [Thresholds(*pair) for pair in product((0.7, 0.75, 0.8, 0.85), (0.85, 0.9))]
    totals: dict[tuple[str, Thresholds], Counter[str]] = defaultdict(Counter)
    for fold in range(FOLDS):
        tested = courses[fold::FOLDS]
        deciding = fitting.deciding(
            [row for subject in rows if subject not in tested for row in rows[subject]]
        )
        for subject, thresholds in product(tested, choices):
            reader = Reader(subject.course, replace(shipped, deciding=deciding), thresholds)
            totals[_kind(subject), thresholds] += _tally(reader, subject)
    print("            right wrong    confirmed false caught false ticked true crossed")
    for (kind, thresholds), counts in sorted(totals.items()):
        shares = (
            counts["confirmed"] / counts["stated"],
            counts["false crossed"] / counts["false"],
            counts["false ticked"] / counts["false"],
            counts["true crossed"] / counts["true"],
        )
        print(
            f"{kind:11} {thresholds.right:5} {thresholds.wrong:5}",
            *(f"{share:12.1%}" for share in shares),
        )


if __name__ == "__main__":
    main()
