#!/usr/bin/env python3
"""Writes the CHECK lines of lit tests from what their RUN lines print.

Each `RUN: ... | FileCheck %s` line is run, and the lines of its prefix are replaced. The checks
of a function go above it, and name each value after the op that gives it.
"""

import argparse
import collections
import dataclasses
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

SPLIT_MARKER = "// -----"
FUNCTION = re.compile(r"^\s*func\.func (?:\w+ )?(@[\w.$-]+|@\"[^\"]*\")")
VALUE_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*"|%[\w.$-]+')
RESULTS = re.compile(r'^\s*((?:%[\w.$-]+(?::\d+)?,? )+)= (?:tf_executor\.island wraps )?"?([\w.]+)')


@dataclasses.dataclass
class Run:
    command: str
    prefix: str


@dataclasses.dataclass
class Item:
    """An op at the top of a module, and its name if it is a function."""

    function: str | None
    lines: list[str]


def find_runs(text: str) -> list[Run]:
    joined = re.sub(r"\\\n// RUN:", "", text)
    runs = []
    for line in re.findall(r"^// RUN: (.*)", joined, re.M):
        command, is_checked, flags = line.rpartition("| FileCheck ")
        if is_checked and not command.startswith("not "):
            prefixes = re.search(r"-check-prefix(?:es)?[= ](\S+)", flags)
            runs.append(Run(command, prefixes[1].split(",")[-1] if prefixes else "CHECK"))
    return runs


def execute(run: Run, test: pathlib.Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        paths = {"%s": test, "%S": test.parent, "%t": pathlib.Path(scratch, "t")}
        command = re.sub("%[sSt]", lambda match: shlex.quote(str(paths[match[0]])), run.command)
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdout=subprocess.PIPE,
            text=True,
        )
    if done.returncode != 0:
        sys.exit(f"{test}: error: `{run.command.strip()}` exited with status {done.returncode}")
    return done.stdout


def split_items(output: str) -> list[Item]:
    items: list[Item] = []
    for line in output.splitlines():
        if line in ("", "module {", "}"):
            continue
        if not items or not re.match(r"   |  [})^]", line):
            function = FUNCTION.match(line)
            items.append(Item(function[1] if function else None, []))
        items[-1].lines.append(line)
    return items


class Captures:
    """Gives the values of one function FileCheck variables."""

    def __init__(self) -> None:
        self.variables: dict[str, str] = {}
        self.counts: collections.Counter[str] = collections.Counter()

    def define(self, value: str, stem: str) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", stem).strip("_")
        name = re.sub(r"\W", "_", words).upper()
        self.counts[name] += 1
        if self.counts[name] > 1:
            name += f"_{self.counts[name]}"
        self.variables[value] = name
        return f"%[[{name}:[^ ,:]+]]"

    def rewrite(self, line: str) -> str:
        results = RESULTS.match(line)

        def replace(match: re.Match[str]) -> str:
            value = match[0]
            if value.startswith('"'):
                return value
            if results and match.start() < results.end(1):
                return self.define(value, results[2].rpartition(".")[2])
            if line.startswith(": ", match.end()) or value not in self.variables:
                return self.define(value, value[1:] if value[1].isalpha() else "ARG")
            return f"%[[{self.variables[value]}]]"

        # Both are FileCheck's own syntax. Neither replacement moves a result.
        line = re.sub(r"\{\{|\[\[+", lambda match: f"{{{{{re.escape(match[0])}}}}}", line)
        return VALUE_OR_STRING.sub(replace, line)


def format_checks(item: Item, prefix: str) -> list[str]:
    captures = Captures()
    first, *rest = (re.sub(r"\s+// (pred|\d+ preds|no pred).*", "", x) for x in item.lines)
    # A label cannot define variables, so the arguments get a line of their own.
    if item.function:
        label, _, signature = first.strip().partition("(")
        checks = [f"{prefix}-LABEL: {label}(", f"{prefix}-SAME: {captures.rewrite(signature)}"]
    else:
        checks = [f"{prefix}: {captures.rewrite(first.strip())}"]
    checks += [f"{prefix}-NEXT: {captures.rewrite(line.removeprefix('  '))}" for line in rest]
    return [f"// {check}" for check in checks]


def insert_checks(chunk: list[str], output: str, prefix: str) -> list[str]:
    """Checks must keep the output's order, so those with no place wait for the next function."""
    result: list[str] = []
    waiting: list[str] = []
    done = 0
    for item in split_items(output):
        waiting += format_checks(item, prefix)
        for position in range(done, len(chunk)):
            function = FUNCTION.match(chunk[position])
            if function and function[1] == item.function:
                result += chunk[done:position] + waiting
                done, waiting = position, []
                break
    rest = chunk[done:]
    end = max((index + 1 for index, line in enumerate(rest) if line), default=0)
    return result + rest[:end] + waiting + rest[end:]


def update(test: pathlib.Path) -> None:
    text = test.read_text(encoding="utf-8-sig")
    runs = find_runs(text)
    if not runs:
        sys.exit(f"{test}: error: no RUN line ends in `| FileCheck %s`")
    for run in runs:
        stale = re.compile(rf"\s*// {run.prefix}(-(LABEL|SAME|NEXT|NOT|DAG|EMPTY|COUNT-\d+))?:")
        sources = text.split(f"{SPLIT_MARKER}\n") if "split-input-file" in run.command else [text]
        outputs = execute(run, test).split(f"{SPLIT_MARKER}\n")
        if len(outputs) != len(sources):
            sys.exit(f"{test}: error: {len(sources)} inputs gave {len(outputs)} outputs")
        chunks = (
            insert_checks([x for x in source.split("\n") if not stale.match(x)], output, run.prefix)
            for source, output in zip(sources, outputs, strict=True)
        )
        text = f"{SPLIT_MARKER}\n".join("\n".join(chunk) for chunk in chunks)
    test.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="+", type=pathlib.Path)
    parser.add_argument(
        "--tools",
        type=pathlib.Path,
        help="the folder that holds sluice-opt (default: the PATH, then build/bin)",
    )
    args = parser.parse_args()
    built = pathlib.Path(__file__).resolve().parents[2] / "build/bin"
    folders = [args.tools.resolve()] if args.tools else []
    os.environ["PATH"] = os.pathsep.join(map(str, [*folders, os.environ["PATH"], built]))
    for test in args.tests:
        update(test.resolve())


if __name__ == "__main__":
    main()
