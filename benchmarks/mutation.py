"""Grade automatic mutants of the solution, made with Cosmic Ray's operators.

    python benchmarks/mutation.py NAME [--sample N] [--match TEXT] [--rubric FILE] [--jobs N]

Only code that the assignment's graded names need is mutated, without annotations and argument
validation. A mutant that keeps full marks is a survivor. Those that were read and found harmless
are listed in survivors/NAME.yaml, a mapping from a reason to the ids that this script prints:

    "equivalent: the sign of a symmetric random draw": [1a2b3c4d]
    "unstated: the handout leaves the step size free": [5e6f7a8b, 9c0d1e2f]

Every other survivor counts as a gap in the suite.
"""

import ast
import hashlib
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import yaml
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

from grader import intake, rubric
from grader.authoring.corpus import solution_files
from grader.model.run import Job
from grader.model.submission import Module
from grader.runner import pool

# One plausible slip per operator. Turning `+` into `<<` only ever crashes.
OPERATORS = [
    *(f"ReplaceBinaryOperator_{swap}" for swap in ("Add_Sub", "Sub_Add", "Mul_Div", "Div_Mul")),
    *(f"ReplaceBinaryOperator_{swap}" for swap in ("Pow_Mul", "FloorDiv_Mul", "Mod_FloorDiv")),
    *(f"ReplaceComparisonOperator_{swap}" for swap in ("Eq_NotEq", "NotEq_Eq", "Lt_Gt", "Gt_Lt")),
    *(f"ReplaceComparisonOperator_{swap}" for swap in ("LtE_Gt", "GtE_Lt")),
    *("ReplaceUnaryOperator_Delete_USub", "ReplaceUnaryOperator_Delete_Not", "AddNot"),
    *("ReplaceTrueWithFalse", "ReplaceFalseWithTrue", "ReplaceAndWithOr", "ReplaceOrWithAnd"),
    *("NumberReplacer", "ZeroIterationForLoop"),
]


class Mutant(NamedTuple):
    path: str
    line: int
    operator: str
    occurrence: int


def graded_lines(module: Module) -> set[int]:
    lines = {s.line + i for s in module.steps for i in range(s.source.count("\n") + 1)}
    for node in ast.walk(ast.parse(module.text)):
        if isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise):
            lines -= set(range(node.lineno, (node.body[0].end_lineno or 0) + 1))
        elif isinstance(node, ast.Raise):
            lines -= set(range(node.lineno, (node.end_lineno or 0) + 1))
    return lines


def mutants(path: str, module: Module) -> Iterator[Mutant]:
    lines, nodes = graded_lines(module), list(ast_nodes(get_ast(module.text)))
    for name in OPERATORS:
        operator = plugins.get_operator(f"core/{name}")()
        places = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (line, _) in enumerate(places):
            if line in lines:
                yield Mutant(path, line, name, occurrence)


def apply(mutant: Mutant, text: str) -> tuple[str, str]:
    """The mutated source, and a description whose first word is an id that outlives line moves."""
    mutated = mutate_code(
        text, plugins.get_operator(f"core/{mutant.operator}")(), mutant.occurrence
    )
    before, after = (each.split("\n")[mutant.line - 1].strip() for each in (text, mutated))
    key = hashlib.sha256(f"{mutant.path}{before}{after}".encode()).hexdigest()[:8]
    return mutated, f"{key} {mutant.path}:{mutant.line}\n    - {before}\n    + {after}"


@click.command(help=__doc__)
@click.argument("name")
@click.option("--sample", type=int, help="Grade only this many, drawn with a fixed seed.")
@click.option("--match", multiple=True, help="Grade only those whose description has this text.")
@click.option("--rubric", "rubric_path", type=click.Path(path_type=Path))
@click.option("--jobs", default=1)
def main(
    name: str, sample: int | None, match: list[str], rubric_path: Path | None, jobs: int
) -> None:
    assignment = rubric.load(rubric_path).assignment(name)
    files = solution_files(assignment)
    modules = intake.prepare(files, assignment).modules
    everything = [mutant for path, module in modules.items() for mutant in mutants(path, module)]
    chosen = random.Random(0).sample(everything, len(everything))[:sample]
    listed = Path(__file__).with_name("survivors") / f"{name}.yaml"
    reasons = yaml.load(listed.read_text(), yaml.BaseLoader) if listed.exists() else {}
    excused = {key for keys in reasons.values() for key in keys}
    counts = dict.fromkeys(("killed", "harmless", "survived", "grader errors"), 0)
    with pool.local(assignment, "none", [], jobs) as runners:
        running = []
        for mutant in sorted(chosen):
            mutated, description = apply(mutant, modules[mutant.path].text)
            if not match or any(text in description for text in match):
                job = Job({**files, mutant.path: mutated.encode()}, pictures=False)
                running.append((description, runners.submit(job)))
        for description, future in running:
            run = future.result()
            if run.status == "grader_error":
                verdict = "grader errors"
            elif any(result.outcome != "passed" for result in run.results.values()):
                verdict = "killed"
            else:
                verdict = "harmless" if description.split()[0] in excused else "survived"
            counts[verdict] += 1
            if verdict in ("survived", "grader errors"):
                print(description, *run.notes, flush=True)
    share = counts["killed"] / max(1, len(running) - counts["harmless"])
    print(f"{name}: {len(running)} of {len(everything)} mutants: {counts}; {share:.1%} caught")


if __name__ == "__main__":
    main()
