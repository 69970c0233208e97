#!/usr/bin/env python3
"""Fuzzes the readers, from seeds made of the project's own tests and of small models.

Run it with a Python that has TensorFlow; `utils/dev fuzz` does. The corpus of each target, and
any input that shows a fault, stay in the work folder, and a later run goes on from there.
"""

import argparse
import hashlib
import pathlib
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

ROOT = pathlib.Path(__file__).resolve().parents[2]
MODELS = ["objects", "session"]
# The file that a target's inputs are stored as. Those in a folder are parts of a SavedModel.
TARGETS = {
    "tflite": ["input.tflite"],
    "graphdef": ["input.pbtxt", "input.pb"],
    "saved-model": ["objects/saved_model.pbtxt", "session/saved_model.pbtxt"],
    "checkpoint": [
        "objects/variables/variables.index",
        "objects/variables/variables.data-00000-of-00001",
        "session/variables/variables.index",
    ],
    "npy": ["input.npy"],
    "syntax": ["input.mlir"],
}


def write_models(folder: pathlib.Path) -> None:
    """A model of TensorFlow 2 and one of TensorFlow 1, each with its protobuf as text."""
    import tensorflow as tf
    from tensorflow.python.saved_model import loader_impl

    module = tf.Module()
    module.weights, module.name_of = tf.Variable([[1.0, 2.0]]), tf.Variable("label")
    module.table = tf.lookup.experimental.MutableHashTable(tf.int64, tf.float32, 0.0)

    def step(x: tf.Tensor) -> dict[str, tf.Tensor]:
        module.weights.assign_add(x)
        y = tf.cond(x[0, 0] > 0, lambda: x, lambda: -module.weights)
        return {"y": y + module.table.lookup(tf.constant(1, tf.int64)), "name": module.name_of + ""}

    module.step = tf.function(step, input_signature=[tf.TensorSpec([1, 2])], autograph=False)
    tf.saved_model.save(module, folder / "objects", module.step)

    tf1 = tf.compat.v1
    tf1.disable_control_flow_v2()
    with tf.Graph().as_default(), tf1.Session() as session:
        x = tf1.placeholder(tf.float32, [4, 2])
        parts = tf1.fixed_size_partitioner(2)
        weights = tf1.get_variable("w", [4, 2], partitioner=parts, use_resource=False)
        y = tf1.while_loop(lambda y: y[0, 0] < 9, lambda y: y * x, [x + weights])
        y = tf1.cond(x[0, 0] > 0, lambda: y, lambda: x)
        session.run(tf1.global_variables_initializer())
        tf1.saved_model.simple_save(session, str(folder / "session"), {"x": x}, {"y": y})

    for name in MODELS:
        model = loader_impl.parse_saved_model(str(folder / name))
        model.meta_graphs[0].meta_info_def.ClearField("stripped_op_list")
        (folder / name / "saved_model.pbtxt").write_text(str(model), encoding="utf-8")
        (folder / name / "saved_model.pb").unlink()


def read_chunks(*folders: str) -> Iterator[str]:
    for folder in folders:
        for test in sorted((ROOT / "test" / folder).rglob("*.mlir")):
            for chunk in test.read_text(encoding="utf-8").split("// -----"):
                yield re.sub(r"^ *//.*\n", "", chunk, flags=re.M)


def make_seeds(file: str, work: pathlib.Path, opt: pathlib.Path) -> Iterator[bytes]:
    output = work / file
    match output.suffix:
        case _ if "/" in file:
            yield (work / "models" / file).read_bytes()
        case ".mlir":
            yield from (chunk.encode() for chunk in read_chunks("dialects"))
        case ".npy":
            for dtype in ["?", "i1", ">i4", "f2", "f8", "c8", "S3", "U2"]:
                for shape in [(), (0, 2), (2, 3)]:
                    np.save(output, np.ones(shape, dtype, order="F"))
                    yield output.read_bytes()
        case suffix:
            folders = ["dialects/tf_executor", "dialects/tf/transforms/control_flow"]
            if suffix == ".tflite":
                folders = ["dialects/tfl", "passes/tfl_to_tosa"]
            for chunk in read_chunks(*folders):
                command = [str(opt), f"-o={output}"]
                if not subprocess.run(
                    command, input=chunk.encode(), capture_output=True
                ).returncode:
                    yield output.read_bytes()


def fuzz(file: str, seconds: int, args: argparse.Namespace) -> bool:
    work = args.work
    corpus = work / "corpus" / file.replace("/", "-")
    if not corpus.exists():
        seeds = list(make_seeds(file, work, args.tools / "sluice-opt"))
        corpus.mkdir(parents=True)
        for seed in seeds:
            (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    command = [args.tools / "sluice-fuzzer", corpus, f"--file={work / file}"]
    if "/" in file:
        model = file.split("/")[0]
        shutil.copytree(work / "models" / model, work / model, dirs_exist_ok=True)
        command.append(f"--model={work / model}")
    command += [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=4096"]
    command += ["-verbosity=0", "-print_funcs=0", "-print_final_stats=1"]
    command.append(f"-artifact_prefix={work}/{corpus.name}-")
    print(f"== {file}", flush=True)
    return subprocess.run(command).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", choices=list(TARGETS), help="default: all")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--tools", type=pathlib.Path, required=True)
    parser.add_argument("--work", type=pathlib.Path, required=True)
    args = parser.parse_args()
    if not (args.work / "models").exists():
        write_models(args.work / "models")
    results = [
        fuzz(file, args.seconds // len(TARGETS[target]), args)
        for target in args.targets or TARGETS
        for file in TARGETS[target]
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
