#!/usr/bin/env python3
"""Adds a pass to a folder of passes: its .td entry, source, build line and test."""

import argparse
import pathlib
import re
import sys

ENTRY = """def {name}Pass : Pass<"{flag}", "func::FuncOp"> {{
  let summary = "Removes pairs of negations";
  let description = [{{
    Replaces `-(-x)` by `x`.
  }}];
}}

"""

SOURCE = """{banner}

{includes}

namespace {namespace} {{
#define GEN_PASS_DEF_{macro}PASS
#include "{folder}/Passes.h.inc"
}} // namespace {namespace}

using namespace mlir;

static LogicalResult removeNegations(TF::NegOp op, PatternRewriter &rewriter) {{
  auto inner = op.getX().getDefiningOp<TF::NegOp>();
  if (!inner || inner.getX().getType() != op.getType())
    return rewriter.notifyMatchFailure(op, "the operand is no such negation");
  rewriter.replaceOp(op, inner.getX());
  return success();
}}

namespace {{
struct {name}Pass;
using PassBase = {namespace}::impl::{name}PassBase<{name}Pass>;

struct {name}Pass : sluice::PatternPass<PassBase> {{
  void populatePatterns(RewritePatternSet &patterns) override {{
    sluice::addPattern(patterns, "{name}", removeNegations);
  }}
}};
}} // namespace
"""

TEST = """// RUN: sluice-opt %s --split-input-file --{flag} --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @twice(
// CHECK-NEXT: return %arg0
func.func @twice(%x: tensor<4xf32>) -> tensor<4xf32> {{
  %0 = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Neg"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}}
"""


def add_to_library(cmake: str, source: str) -> str:
    """Adds `source` to the first library, and links that with what the source uses."""
    library = re.search(r"(sluice_library\(\w+\n)((?:  \S+\.cpp\n)+)([^)]*)\)", cmake)
    if not library:
        sys.exit("error: the folder's CMakeLists.txt has no sluice_library with a list of sources")
    head, sources, rest = library.groups()
    sources = "".join(sorted([*sources.splitlines(keepends=True), f"  {source}\n"]))
    for word in ("LINK_LIBS", "SluicePatterns", "SluiceTFDialect"):
        if word not in rest.split():
            rest += f"\n  {word}"
    return cmake.replace(library[0], f"{head}{sources}{rest})")


def add_pass(root: pathlib.Path, folder: pathlib.Path, flag: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", flag):
        sys.exit(f"error: '{flag}' is not lower-case words joined by hyphens")
    tables = sorted(
        path for top in ("dialects", "passes") for path in root.glob(f"{top}/**/Passes.td")
    )
    table = root / folder / "Passes.td"
    if table not in tables:
        choices = "".join(f"\n  {path.parent.relative_to(root)}" for path in tables)
        sys.exit(f"error: {folder} has no Passes.td; these folders do:{choices}")
    name = "".join(word.title() for word in flag.split("-"))
    source = table.with_name(f"{name}.cpp")
    test = root / "test" / folder / f"{flag}.mlir"
    is_taken = any(f'"{flag}"' in path.read_text(encoding="utf-8") for path in tables)
    if is_taken or source.exists() or test.exists():
        sys.exit(f"error: the pass --{flag}, or a file of its name, exists")

    header = table.with_name("Passes.h").read_text(encoding="utf-8")
    includes = ["dialects/interfaces/Patterns.h", "dialects/tf/ir/TFOps.h", f"{folder}/Passes.h"]
    fields = {
        "name": name,
        "flag": flag,
        "folder": folder,
        "macro": name.upper(),
        "namespace": re.findall(r"^namespace (\S+) \{", header, re.M)[-1],
        "banner": f"//===- {source.name} - Removes pairs of negations ".ljust(75, "-") + "===//",
        "includes": "\n".join(f'#include "{include}"' for include in sorted(includes)),
    }
    cmake = table.with_name("CMakeLists.txt")
    entries, guard, end = table.read_text(encoding="utf-8").rpartition("#endif")
    files = {
        table: entries + ENTRY.format(**fields) + guard + end,
        source: SOURCE.format(**fields),
        cmake: add_to_library(cmake.read_text(encoding="utf-8"), source.name),
        test: TEST.format(**fields),
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        print("Wrote", path.relative_to(root))
    print("Try it: utils/dev test", test.relative_to(root))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="such as dialects/tf/transforms/cleanup")
    parser.add_argument("flag", help="such as tf-remove-negations")
    args = parser.parse_args()
    add_pass(pathlib.Path(__file__).resolve().parents[2], args.folder, args.flag)


if __name__ == "__main__":
    main()
