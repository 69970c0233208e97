"""Runs the example in the description of each op: check_examples.py FOLDER_OF_TD_FILES"""

import math
import pathlib
import re
import subprocess
import sys


def run(tool, program):
    done = subprocess.run([tool, "-"], input=program, capture_output=True, text=True)
    assert done.returncode == 0, f"{program}\n{done.stderr}"
    return done.stdout


def read_numbers(text):
    text = text.replace("true", "1").replace("false", "0")
    return [float(word) for word in re.findall(r"-?\d[\d.]*(?:[eE][-+]\d+)?", text)]


sources = "".join(path.read_text() for path in pathlib.Path(sys.argv[1]).glob("*.td"))
definitions = re.split(r"^def ", sources, flags=re.M)[1:]
assert len(definitions) > 100
for definition in definitions:
    name = re.search(r'<"([\w-]+)"', definition)[1]
    example = re.search(r"```mlir\n(.*?)```", definition, re.S)
    assert example and f"stablehlo.{name}" in example[1], f"{name} has no example"
    body, keyword, callee = example[1].partition("func.func")
    stated = re.search(r"// %r is (.*) : (.*)", body)
    if not stated:
        run("sluice-opt", f"func.func @main() {{\n{body}\nreturn\n}}")
        continue
    values, kind = stated.groups()
    program = f"func.func @main() -> {kind} {{\n{body}\nreturn %r : {kind}\n}}\n{keyword}{callee}"
    printed = re.search(r"dense<(.*)> : ", run("sluice-run", program))[1]
    got, wanted = read_numbers(printed), read_numbers(values)
    # A splat is printed once.
    if len(got) == 1:
        got *= len(wanted)
    assert len(got) == len(wanted), f"{name} gives {printed}"
    assert all(
        math.isclose(x, y, rel_tol=1e-3, abs_tol=1e-6) for x, y in zip(got, wanted, strict=True)
    ), f"{name} gives {printed}"
