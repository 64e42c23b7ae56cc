"""Commands on one course or one map."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from tutor_app.cli.language_models import explained
from tutor_app.cli.output import AsJson, CourseName, Output, note, print_json, print_table

commands = typer.Typer()


@commands.command()
def check(course: CourseName) -> None:
    """List a course's problems. It fails if there is an error; warnings alone pass."""
    from ontology.checks import problems
    from ontology.files import read_bytes
    from ontology.formats import course_yaml
    from tutor_app.tutoring.courses import course_path, load_course

    path, document = course_path(course), None
    if path.suffix.lower() in (".yaml", ".yml"):
        document = course_yaml.parse(read_bytes(path), str(path))
    spec = (
        document.spec
        if document and (document.spec.concepts or document.spec.links)
        else load_course(path)
    )
    found = problems(spec)
    for problem in found:
        place = f"{path}, {document.line(problem.place)}" if document else path
        print(f"{place}: {'error' if problem.fatal else 'warning'}: {problem.message}")
    print(f"{len(spec.concepts)} concepts, {len(spec.links)} links, {len(found) or 'no'} problems.")
    if any(problem.fatal for problem in found):
        raise typer.Exit(1)


@commands.command()
def assess(
    course: CourseName,
    map_file: Annotated[Path, typer.Argument(metavar="MAP")],
    as_json: AsJson = False,
    mcmc: Annotated[bool, typer.Option("--mcmc", help="Sample the beliefs instead.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="For --mcmc.")] = 0,
) -> None:
    """Give a verdict per link, a belief per concept, and the map's scores."""
    import numpy as np

    from tutor_app.tutoring.assessment import assessment, learner_of
    from tutor_app.tutoring.courses import load_course
    from tutor_app.tutoring.opening import read_history
    from tutor_app.tutoring.tutor import Tutor

    tutor = Tutor(load_course(course))
    learner = learner_of(tutor, read_history(map_file, note), lambda why: note(explained(why)))
    sampled = tutor.engine.sampled(learner.ratios(), np.random.default_rng(seed)) if mcmc else None
    result = assessment(learner, sampled)
    if as_json:
        print_json(result)
        return
    columns = ("verdict", "source", "relation", "target", "read_as")
    rows = ([link[column] or "" for column in columns] for link in result["links"])
    print_table([column.replace("_", " ") for column in columns], rows)
    print()
    reached = {tutor.course.labels[concept] for concept in learner.reached()}
    beliefs = [it for it in Counter(result["beliefs"]).most_common() if it[0] in reached]
    print_table(("belief", "concept"), ((f"{belief:.0%}", label) for label, belief in beliefs))
    print(f"\n{len(tutor.course.labels) - len(beliefs)} concepts of the course are not on the map.")
    counts = Counter(link["verdict"] for link in result["links"])
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    scores = result["scores"].items()
    print(", ".join(f"{name} {'undefined' if it is None else round(it, 3)}" for name, it in scores))


@commands.command()
def ask(course: CourseName, question: str, as_json: AsJson = False) -> None:
    """Answer a question from the course, as the tutor would."""
    from ontology.answers import Answerer
    from ontology.course import Course
    from ontology.verdicts import Judge
    from tutor_app.tutoring.courses import load_course

    indexed = Course(load_course(course))
    answer = Answerer(Judge(indexed)).answer(question)
    if as_json:
        links = [indexed.triple(link)._asdict() for link in answer.chain]
        print_json({"answer": answer.text, "links": links, "suggestions": answer.suggestions})
    elif answer.suggestions:
        print(f"{answer.text} You could ask:", *answer.suggestions, sep="\n  ")
    else:
        print(answer.text)


@commands.command(name="open")
def open_file(file: Path) -> None:
    """Open the window on a pack, hand-in, map, course or class."""
    from tutor_app.ui.app import run

    raise typer.Exit(run(file))


@commands.command()
def network(course: CourseName, output: Output) -> None:
    """Write the course's belief network as XMLBIF."""
    from tutor_app.extras import require_research

    require_research()
    import numpy as np

    from inference.belief.network import network_of
    from inference.belief.reference import xmlbif
    from ontology.course import Course
    from ontology.files import write_bytes
    from tutor_app.tutoring.courses import load_course

    tables = network_of(Course(load_course(course)))
    write_bytes(output, xmlbif(tables, np.ones(len(tables.labels))))
    note(f"Wrote {output}. Observe every link_ and needs_ node as yes.")
