"""The same code under other names is listed, and independent code is not."""

import ast
import builtins
from collections import defaultdict

from support import EXERCISES, ROOT, SAMPLES, solution

from tttlib.grading.patterns import identical_code
from tttlib.grading.results import Learner, Result


def right_samples():
    """The source of each function, by its exercise."""
    found = defaultdict(list)
    for path in [*SAMPLES.glob("right/*.py"), *ROOT.glob("benchmarks/samples/right/*.py")]:
        name, text = path.name.split("__")[0], path.read_text(encoding="utf-8")
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef) and node.name == name:
                found[name].append(ast.get_source_segment(text, node))
    return found


def disguised(source):
    module = ast.parse(source)
    for node in ast.walk(module):
        for field in ("id", "arg", "name"):
            name = getattr(node, field, None)
            is_free = name and name not in EXERCISES and not hasattr(builtins, name)
            if is_free and not isinstance(node, ast.keyword | ast.alias):
                setattr(node, field, f"my_{name}")
    head, body = ast.unparse(module).split("\n", 1)
    return f"{head}  # mine\n\n{body}"


def listed(name, sources):
    learners = [
        Learner(str(number), results={name: Result("passed", source=source)})
        for number, source in enumerate(sources)
    ]
    return list(identical_code(learners, [name]))


def test_no_two_independent_programs_are_paired(our_course):
    for name, sources in right_samples().items():
        assert listed(name, [*sources, solution(name)[1]]) == [], name


def test_unusual_code_is_found_under_other_names(our_course):
    samples = [(name, each) for name, sources in right_samples().items() for each in sources]
    renamed = [each for each in samples if listed(each[0], [each[1], disguised(each[1])])]
    assert len(renamed) >= 16  # of 56. The others are too short, or too like ours


def test_our_own_solution_is_not_listed_under_any_names(our_course):
    source = solution("minimax")[1]
    assert listed("minimax", [source, disguised(source)]) == []
