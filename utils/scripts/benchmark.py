#!/usr/bin/env python3
"""Times Sluice beside TensorFlow in one run, and prints the ratios as Markdown.

Run it with a Python that has TensorFlow; `utils/dev benchmark` does. TensorFlow is timed within
this process, so its start-up is left out. Sluice is timed as a whole process.
"""

import argparse
import functools
import pathlib
import subprocess
import tempfile
import time
from collections.abc import Callable

import numpy as np
import tensorflow as tf

TYPE = "tensor<*xf32>"
PASSES = ["tf-shape-inference", "tf-standard-pipeline"]
SAMPLES = 32


def fastest(action: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def write_chain(length: int) -> str:
    """A function of unranked ops, each of which uses the one before and the argument."""
    lines = [f'%0 = "tf.Abs"(%x) : (tensor<8x8xf32>) -> {TYPE}']
    for index in range(1, length):
        op = ("AddV2", "Mul", "MatMul", "Maximum")[index % 4]
        lines.append(
            f'%{index} = "tf.{op}"(%{index - 1}, %x) : ({TYPE}, tensor<8x8xf32>) -> {TYPE}'
        )
    body = "\n".join(lines)
    return f"""module attributes {{tf.versions = {{producer = 2000 : i32}}}} {{
func.func @main(%x: tensor<8x8xf32>) -> {TYPE} {{\n{body}\nreturn %{length - 1} : {TYPE}\n}}\n}}"""


class Benchmark:
    def __init__(self, tools: pathlib.Path, scratch: pathlib.Path, repeats: int) -> None:
        self.tools, self.scratch, self.repeats = tools, scratch, repeats

    def time_sluice(self, *arguments: str | pathlib.Path) -> float:
        command = [self.tools / "sluice-opt", *arguments]
        return fastest(lambda: subprocess.run(command, check=True), self.repeats)

    def report(self, job: str, subject: str, theirs: float, ours: float) -> None:
        ratio = f"{theirs / ours:.1f}" if min(theirs, ours) > 0 else "within noise"
        print(f"| {job} | {subject} | {theirs:.3f} | {ours:.3f} | {ratio} |", flush=True)

    def time_passes(self, subject: str, text: str) -> None:
        """A pass's time is that of a run with it, less that of a run with none."""
        source = self.scratch / "input.mlir"
        source.write_text(text, encoding="utf-8")
        run = functools.partial(tf.mlir.experimental.run_pass_pipeline, text)
        flags = [str(source), f"-o={self.scratch}/output.mlir"]
        their_base, our_base = fastest(lambda: run(""), self.repeats), self.time_sluice(*flags)
        for name in PASSES:
            theirs = fastest(functools.partial(run, name), self.repeats) - their_base
            self.report(
                f"`{name}`", subject, theirs, self.time_sluice(*flags, f"--{name}") - our_base
            )

    def time_conversion(self, model: pathlib.Path, quantizes: bool) -> None:
        output = self.scratch / "model.tflite"
        flags = ["--tf-to-tfl-pipeline", f"-o={output}"]
        data = {}
        if quantizes:
            signature = tf.saved_model.load(model).signatures["serving_default"]
            for name, spec in sorted(signature.structured_input_signature[1].items()):
                shape = [SAMPLES, *(size or 1 for size in spec.shape)]
                values = np.random.default_rng(0).random(shape)
                data[name] = values.astype(spec.dtype.as_numpy_dtype)
                np.save(self.scratch / f"{name}.npy", data[name])
            files = ",".join(f"{self.scratch}/{name}.npy" for name in data)
            flags.append(f"--tfl-quantize-pipeline=calibration-data={files}")

        def convert() -> None:
            converter = tf.lite.TFLiteConverter.from_saved_model(str(model))
            if quantizes:
                converter.optimizations = [tf.lite.Optimize.DEFAULT]
                converter.representative_dataset = lambda: (
                    {name: rows[row] for name, rows in data.items()} for row in range(SAMPLES)
                )
            output.write_bytes(converter.convert())

        job = "to int8 `.tflite`" if quantizes else "to `.tflite`"
        self.report(job, str(model), fastest(convert, 1), self.time_sluice(model, *flags))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", type=pathlib.Path, help="SavedModels and .mlir files")
    parser.add_argument("--ops", nargs="*", type=int, default=[10_000, 100_000], metavar="COUNT")
    parser.add_argument("--int8", action="store_true", help="quantize the SavedModels too")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--tools", type=pathlib.Path, default="build/bin")
    args = parser.parse_args()
    print("| job | input | TensorFlow (s) | Sluice (s) | ratio |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args.tools, pathlib.Path(scratch), args.repeats)
        for count in args.ops:
            benchmark.time_passes(f"a chain of {count:,} ops", write_chain(count))
        for path in args.inputs:
            if not path.is_dir():
                benchmark.time_passes(str(path), path.read_text(encoding="utf-8"))
                continue
            for quantizes in [False, True][: 1 + args.int8]:
                benchmark.time_conversion(path, quantizes)


if __name__ == "__main__":
    main()
