#!/usr/bin/env python3
"""Measures the accuracy of quantized SavedModels, and prints it as Markdown.

The accuracy is the signal-to-noise ratio of a quantized model's outputs against those of the float
model, both in the TensorFlow Lite interpreter, on samples that calibration has not seen. Floats are
normal noise, and integers are uniform below --integers-below. The mode `tensorflow` is TensorFlow's
own conversion to int8, from the same samples. Run this with a Python that has TensorFlow.
"""

import argparse
import pathlib
import subprocess
import tempfile
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

# For each input, one sample in each row.
Samples = dict[str, NDArray[Any]]


class Subject:
    """A model, with the samples to calibrate it and to test it."""

    def __init__(self, model: pathlib.Path, scratch: pathlib.Path, args: argparse.Namespace):
        self.model, self.scratch, self.args = model, scratch, args
        self.random = np.random.default_rng(args.seed)
        plain = self.convert()
        self.inputs = tf.lite.Interpreter(model_content=plain).get_signature_runner()
        self.calibration, self.tests = self.draw(args.samples), self.draw(args.tests)
        self.expected = self.run(plain)

    def draw(self, count: int) -> Samples:
        samples = {}
        ports = self.inputs.get_input_details().items()
        for name, port in sorted(ports, key=lambda item: item[1]["index"]):
            shape = (count, *port["shape"])
            if np.issubdtype(port["dtype"], np.floating):
                samples[name] = self.random.standard_normal(shape).astype(port["dtype"])
            else:
                values = self.random.integers(self.args.integers_below, size=shape)
                samples[name] = values.astype(port["dtype"])
        return samples

    def convert(self, *flags: str) -> bytes:
        output = self.scratch / "model.tflite"
        tool = self.args.tools / "sluice-opt"
        subprocess.run([tool, self.model, "--tf-to-tfl-pipeline", *flags, "-o", output], check=True)
        return output.read_bytes()

    def quantize(self, mode: str) -> bytes:
        if mode == "tensorflow":
            converter = tf.lite.TFLiteConverter.from_saved_model(str(self.model))
            converter.optimizations = [tf.lite.Optimize.DEFAULT]
            converter.representative_dataset = lambda: split(self.calibration)
            return bytes(converter.convert())
        if mode.startswith("int"):
            files = [self.scratch / f"{index}.npy" for index in range(len(self.calibration))]
            for file, rows in zip(files, self.calibration.values(), strict=True):
                np.save(file, rows)
            mode += f" calibration-data={','.join(map(str, files))}"
        return self.convert(f"--tfl-quantize-pipeline=mode={mode}")

    def run(self, model: bytes) -> NDArray[np.float64]:
        runner = tf.lite.Interpreter(model_content=model).get_signature_runner()
        outputs = [y.ravel() for x in split(self.tests) for _, y in sorted(runner(**x).items())]
        return np.concatenate(outputs, dtype=np.float64)

    def measure(self, mode: str) -> float:
        noise = self.run(self.quantize(mode)) - self.expected
        return float(10 * np.log10(np.sum(self.expected**2) / np.sum(noise**2)))


def split(samples: Samples) -> list[Samples]:
    return [dict(zip(samples, row, strict=True)) for row in zip(*samples.values(), strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=pathlib.Path, help="SavedModels")
    parser.add_argument(
        "--modes",
        nargs="+",
        default=["tensorflow", "int8"],
        help="`tensorflow`, or a mode of --tfl-quantize-pipeline with any further options",
    )
    parser.add_argument("--samples", type=int, default=32, help="how many calibrate")
    parser.add_argument("--tests", type=int, default=256, help="how many are measured")
    parser.add_argument("--integers-below", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tools", type=pathlib.Path, default="build/bin")
    args = parser.parse_args()
    print(f"| model | {' | '.join(args.modes)} |\n|{' --- |' * (len(args.modes) + 1)}")
    for model in args.models:
        with tempfile.TemporaryDirectory() as scratch:
            subject = Subject(model, pathlib.Path(scratch), args)
            cells = [f"{subject.measure(mode):.1f} dB" for mode in args.modes]
        print(f"| {model} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
