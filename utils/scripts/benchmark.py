#!/usr/bin/env python3
"""Times Sluice beside its peers in one run, and prints the ratios as Markdown.

Run it with a Python that has TensorFlow; `utils/dev benchmark` does. docs/performance.md describes
the method.
"""

import argparse
import json
import os
import pathlib
import re
import tempfile
from collections.abc import Callable, Iterator

from measurement import Cost, run_job, run_program
from workloads import WORKLOADS

SAMPLES = 32
BYTECODE = "--emit-bytecode"


class Benchmark:
    def __init__(self, args: argparse.Namespace, scratch: pathlib.Path) -> None:
        self.args, self.scratch = args, scratch

    def is_wanted(self, row: str) -> bool:
        return re.search(self.args.only, row) is not None

    def repeat(self, tool: str, *arguments: object) -> Iterator[tuple[Cost, str]]:
        for _ in range(self.args.repeats):
            yield run_program(self.args.tools / tool, *arguments)

    def time_opt(self, *arguments: object, output: str | None = None) -> Cost:
        target = self.scratch / output if output else os.devnull
        return min(self.repeat("sluice-opt", *arguments, f"-o={target}"))[0]

    def time_model(self, name: str, model: pathlib.Path) -> None:
        scratch, opt = self.scratch, self.time_opt
        for stale in scratch.glob("*.npy"):
            stale.unlink()
        run_job("write_samples", model, scratch, SAMPLES)
        samples, inputs = (sorted(scratch.glob(f"{kind}_*.npy")) for kind in ("samples", "input"))
        tflite, graph, theirs = (scratch / file for file in ("m.tflite", "m.pb", "theirs"))
        to_tflite = [model, "--tf-to-tfl-pipeline"]
        quantize = f"--tfl-quantize-pipeline=calibration-data={','.join(map(str, samples))}"
        freeze = [
            "--tf-saved-model-optimize-global-tensors",
            "--tf-saved-model-freeze-global-tensors",
        ]
        run_program(self.args.tools / "sluice-opt", *to_tflite, f"-o={tflite}")

        def read_graph() -> Cost:
            if not graph.exists():
                opt(model, *freeze, output=graph.name)
            return opt(graph)

        def run() -> Cost:
            flags = [f"--input={path}" for path in inputs]
            return min(self.repeat("sluice-run", tflite, *flags, f"--output-dir={scratch}"))[0]

        def to_bytecode(*flags: str) -> Cost:
            return opt(tflite, *flags, BYTECODE, output="m.mlirbc")

        jobs: dict[str, tuple[Callable[[], Cost], Callable[[], Cost]]] = {
            "read a SavedModel": (lambda: opt(model), lambda: run_job("load", model)),
            "to `.tflite`": (
                lambda: opt(*to_tflite, output=tflite.name),
                lambda: run_job("convert", model, theirs, []),
            ),
            "to int8 `.tflite`": (
                lambda: opt(*to_tflite, quantize, output="int8.tflite"),
                lambda: run_job("convert", model, theirs, samples),
            ),
            "to a frozen GraphDef": (
                lambda: opt(model, *freeze, output=graph.name),
                lambda: run_job("freeze", model, theirs),
            ),
            "read a GraphDef": (read_graph, lambda: run_job("read_graph", graph)),
            "to StableHLO": (
                lambda: opt(model, "--tf-to-stablehlo-pipeline", BYTECODE, output="m.mlirbc"),
                lambda: run_job("lower_to_stablehlo", model),
            ),
            "to StableHLO and `ml_program`": (
                lambda: opt(model, "--tf-lower-to-mlprogram-and-hlo", BYTECODE, output="m.mlirbc"),
                lambda: run_job("lower_to_stablehlo", model),
            ),
            "read and write `.tflite`": (
                lambda: opt(tflite, output="copy.tflite"),
                lambda: run_job("copy_tflite", tflite, theirs),
            ),
            "run `.tflite`": (run, lambda: run_job("run_tflite", tflite, inputs, os.cpu_count())),
            "`.tflite` to TOSA": (lambda: to_bytecode("--tfl-to-tosa-pipeline"), to_bytecode),
            "`.tflite` to linalg": (lambda: to_bytecode("--lower-to-linalg-pipeline"), to_bytecode),
            "`.tflite` for a GPU": (
                lambda: to_bytecode("--tfl-target-pipeline=device-specs=GPU"),
                to_bytecode,
            ),
        }
        for job, (time_ours, time_theirs) in jobs.items():
            if self.is_wanted(f"{job} {name}"):
                ours, peer = time_ours(), time_theirs()
                print_row(job, name, *compare(peer, ours), peer.mebibytes, ours.mebibytes)
        graph.unlink(missing_ok=True)

    def time_sluice_passes(self, source: pathlib.Path, pipeline: str) -> Cost:
        flags = [f"--pass-pipeline=builtin.module({pipeline})", f"-o={os.devnull}"]
        flags += ["--mlir-timing", "--mlir-output-format=json"]
        costs = []
        for cost, report in self.repeat("sluice-opt", source, *flags):
            steps = json.loads(report[report.index("[\n") :])
            seconds = {step["name"]: step["wall"]["duration"] for step in steps}
            costs.append(Cost(seconds["Total"] - seconds["Parser"], cost.mebibytes))
        return min(costs)

    def time_passes(self, name: str, text: str, pipelines: list[str], own: list[str]) -> None:
        """TensorFlow's wheel has the passes of `pipelines`, and lacks those of `own`."""
        source = self.scratch / "input.mlir"
        source.write_text(text, encoding="utf-8")

        def time_tensorflow(pipeline: str) -> Cost:
            costs: list[Cost] = []
            while len(costs) < self.args.repeats and sum(cost.seconds for cost in costs) < 1:
                costs.append(run_job("time_passes", source, pipeline, limit=self.args.limit))
            # The least of several differences would be the one with the most noise.
            return sorted(costs)[len(costs) // 2]

        for pipeline in own:
            ours = self.time_sluice_passes(source, pipeline)
            print_row(f"`{pipeline}`", name, "", f"{ours.seconds:.3f}", "", "", ours.mebibytes)
        for pipeline in pipelines:
            ours, peer = self.time_sluice_passes(source, pipeline), time_tensorflow(pipeline)
            print_row(f"`{pipeline}`", name, *compare(peer, ours), peer.mebibytes, ours.mebibytes)

    def time_all(self) -> None:
        print_row("job", "input", "peer (s)", "Sluice (s)", "ratio", "peer (MiB)", "Sluice (MiB)")
        print_row(*["---"] * 7)
        for name, workload in WORKLOADS.items():
            pipelines, own = (
                [text for text in texts if self.is_wanted(f"{text} {name}")]
                for texts in (workload.pipelines, workload.own_pipelines)
            )
            for count in self.args.ops if pipelines or own else []:
                self.time_passes(f"{name}, {count:,} ops", workload.write(count), pipelines, own)
        for path in self.args.inputs:
            if path.is_dir():
                self.time_model(str(path), path)
            else:
                text = path.read_text(encoding="utf-8")
                pipelines = ["tf-shape-inference", "tf-standard-pipeline"]
                self.time_passes(str(path), text, pipelines, own=[])
        model = self.scratch / "model"
        for name in self.args.keras:
            run_job("export_application", name, model)
            self.time_model(name, model)
        for megabytes in self.args.weights:
            run_job("export_constants", megabytes, model)
            self.time_model(f"{megabytes:,} MiB of weights", model)


def compare(peer: Cost, ours: Cost) -> list[str]:
    if peer.was_stopped:
        return ["stopped", f"{ours.seconds:.3f}", ""]
    is_measured = min(peer.seconds, ours.seconds) > 0
    ratio = f"{peer.seconds / ours.seconds:.1f}" if is_measured else "within noise"
    return [f"{max(peer.seconds, 0):.3f}", f"{ours.seconds:.3f}", ratio]


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("inputs", nargs="*", type=pathlib.Path, help="SavedModels and .mlir files")
    add("--ops", nargs="*", type=int, default=[1000, 10_000, 100_000], help="sizes of made-up IR")
    add("--keras", nargs="*", default=["MobileNetV3Small"], help="Keras applications")
    add("--weights", nargs="*", type=int, default=[10, 100], help="MiB of made-up models")
    add("--only", default="", metavar="REGEX", help='the rows whose "job input" it matches')
    add("--repeats", type=int, default=3, help="runs, of which the fastest counts")
    add("--limit", type=float, default=20, help="seconds after which TensorFlow's pass is stopped")
    add("--tools", type=pathlib.Path, default="build/bin")
    with tempfile.TemporaryDirectory() as scratch:
        Benchmark(parser.parse_args(), pathlib.Path(scratch)).time_all()


if __name__ == "__main__":
    main()
