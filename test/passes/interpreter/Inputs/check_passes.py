"""Runs every tf pass on a module under --check-numerics, and reports what changed a result."""

import re
import subprocess
import sys

# What each pass runs after, so that it meets every form of control flow.
PREPARATIONS = {
    "plain": [],
    "regions": ["--tf-functional-control-flow-to-regions", "--inline", "--tf-shape-inference"],
    "graphs": ["--tf-functional-to-executor-conversion"],
}
OTHERS = [
    "canonicalize",
    "cse",
    "inline",
    "sccp",
    "tf-standard-pipeline",
    "tf-standard-pipeline=enable-inliner",
    "tf-layout-assignment=force-data-format=NCHW",
    "tf-layout-optimization=force-data-format=NCHW",
    "tf-move-transposes=direction=end",
]


def opt(*flags, text=None):
    return subprocess.run(["sluice-opt", *flags], input=text, capture_output=True, text=True)


def main():
    listed = opt("--list-passes").stdout
    passes = re.findall(r"^\s*--((?:tf|test-tf|convert-tf)-[\w-]+)", listed, re.M) + OTHERS
    assert len(passes) > 40, listed
    # This one leaves the order of side effects to the pass that follows it.
    passes.remove("tf-executor-split-into-island-per-op")
    changing, is_wrong = set(), False
    for form, flags in PREPARATIONS.items():
        module = opt(sys.argv[1], *flags)
        assert module.returncode == 0, module.stderr
        for name in passes:
            if (form == "graphs") != name.startswith(("tf-executor", "tf-standard")) and flags:
                continue
            done = opt("--check-numerics", f"--{name}", text=module.stdout)
            # A pass may refuse a module that is not meant for it, but must not crash.
            if done.returncode not in (0, 1) or re.search(
                "error: .*pass '|warning: .*evaluated|see current operation", done.stderr
            ):
                print(f"--{name} on {form}:\n{done.stderr[:1000]}")
                is_wrong = True
            if done.returncode == 0 and done.stdout != module.stdout:
                changing.add(name)
    print(f"{len(changing)} passes changed the IR")
    sys.exit(is_wrong or len(changing) < 20)


main()
