"""The command that turns maps, ontologies and courses into one another."""

from typing import Annotated

import typer

from ontology.errors import InputError
from tutor_app.cli.output import Output, note

commands = typer.Typer()


@commands.command()
def convert(
    files: list[str],
    output: Output,
    branch: Annotated[
        list[str] | None,
        typer.Option(metavar="CONCEPT", help="Keep this concept and those below it. Repeatable."),
    ] = None,
    depth: Annotated[
        int | None, typer.Option(min=0, help="Keep this many levels below the branch or the top.")
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language of an ontology's labels, such as es.")
    ] = "",
) -> None:
    """Merge maps, ontologies or courses, and write the format that OUTPUT's ending names."""
    from ontology import formats
    from ontology.branch import Branches
    from ontology.formats.vocabulary import language_code
    from tutor_app.tutoring.courses import course_path

    formats.writer(output)
    paths = [course_path(name) for name in files]
    if output.resolve() in [path.resolve() for path in paths]:
        raise InputError("is also an input. Choose another name.", output)
    sources = originals = [formats.read(path) for path in paths]
    if code := language_code(language):
        offered = dict.fromkeys(it for source in sources for it in source.languages)
        if code not in offered:
            remedy = f"Choose from {', '.join(offered)}." if offered else "Leave --language out."
            raise InputError(f"no labels are marked as “{language}”. {remedy}", ", ".join(files))
        sources = [source.in_language(code) for source in sources]
    for path, source in zip(paths, sources, strict=True):
        note(source.notice() and f"{path}: {source.notice()}")
    merged = formats.combine(sources, output.stem)
    is_cut, is_course = branch or depth is not None, output.suffix.lower() in (".yaml", ".yml")
    if is_cut or is_course or len(sources) > 1:
        whole = merged.as_course()
        if not whole.concepts:
            raise InputError("there are no concepts to make a course of.", ", ".join(files))
        note(formats.labels_left_out(sources, whole))
        merged = formats.Source(whole.title, whole)
    if is_cut:
        branches = Branches(whole)
        # One ontology numbers its concepts alike in every language, so either label will do.
        default = Branches(originals[0].as_course()) if code and len(sources) == 1 else branches
        roots = [
            (branches if branches.course.index.exact(label) else default).find(label)
            for label in branch or ()
        ]
        part = branches.cut(roots, depth)
        concepts, links = (
            len(whole.concepts) - len(part.concepts),
            len(whole.links) - len(part.links),
        )
        note(f"Outside the branch: {concepts} concepts, {links} links.")
        merged = formats.Source(part.title, part)
    formats.write(merged, output)
    note(formats.losses(merged, output))
    content = merged.content
    note(f"Wrote {output}: {len(content.concepts)} concepts, {len(content.links)} links.")
