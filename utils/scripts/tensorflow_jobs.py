"""TensorFlow's side of the benchmark. Each job runs in a process of its own."""

import contextlib
import pathlib
import time
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from tensorflow.lite.tools import flatbuffer_utils
from tensorflow.python.framework import convert_to_constants

Path = pathlib.Path


def export_application(name: str, model: Path) -> None:
    application = getattr(keras.applications, name)(weights=None)
    shape = [1, *(size or 224 for size in application.input_shape[1:])]
    application.export(model, input_signature=[tf.TensorSpec(shape)], verbose=False)


def export_constants(megabytes: int, model: Path) -> None:
    """Eight dense layers whose weights take that much."""
    width = int((megabytes * 2**20 / 8 / 4) ** 0.5)
    layers = [keras.layers.Dense(width, activation="relu") for _ in range(8)]
    keras.Sequential([keras.Input([width], batch_size=1), *layers]).export(model, verbose=False)


def load(model: Path) -> tuple[Any, dict[str, Any]]:
    """The signature, and its inputs in the order of their names."""
    loaded = tf.saved_model.load(model)
    signature = loaded.signatures["serving_default"]
    # The signature holds its variables only weakly.
    signature.owner = loaded
    return signature, dict(sorted(signature.structured_input_signature[1].items()))


def write_samples(model: Path, folder: Path, count: int) -> None:
    """Writes `input_K.npy` for each input, and `samples_K.npy` with `count` such rows."""
    for index, spec in enumerate(load(model)[1].values()):
        shape = [count, *(size or 1 for size in spec.shape)]
        rows = np.random.default_rng(0).standard_normal(shape)
        rows = (rows if spec.dtype.is_floating else rows > 0).astype(spec.dtype.as_numpy_dtype)
        np.save(folder / f"samples_{index}.npy", rows)
        np.save(folder / f"input_{index}.npy", rows[0])


def convert(model: Path, output: Path, samples: list[Path]) -> None:
    converter = tf.lite.TFLiteConverter.from_saved_model(str(model))
    if samples:
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        # Only several inputs need names, which take time to learn.
        names = list(load(model)[1]) if len(samples) > 1 else None
        rows = list(zip(*map(np.load, samples), strict=True))
        converter.representative_dataset = lambda: (
            dict(zip(names, row, strict=True)) if names else list(row) for row in rows
        )
    output.write_bytes(converter.convert())


def freeze(model: Path, output: Path) -> None:
    frozen = convert_to_constants.convert_variables_to_constants_v2(load(model)[0])
    output.write_bytes(frozen.graph.as_graph_def().SerializeToString())


def read_graph(graph: Path) -> None:
    with tf.Graph().as_default():
        tf.import_graph_def(tf.compat.v1.GraphDef.FromString(graph.read_bytes()))


def lower_to_stablehlo(model: Path) -> None:
    signature, specs = load(model)
    inputs = {
        name: tf.zeros([size or 1 for size in spec.shape], spec.dtype)
        for name, spec in specs.items()
    }
    compiled = tf.function(lambda named: signature(**named), jit_compile=True)
    compiled.experimental_get_compiler_ir(inputs)(stage="stablehlo")


def copy_tflite(source: Path, output: Path) -> None:
    flatbuffer_utils.write_model(flatbuffer_utils.read_model(str(source)), str(output))


def run_tflite(model: Path, inputs: list[Path], threads: int) -> None:
    interpreter = tf.lite.Interpreter(str(model), num_threads=threads)
    interpreter.allocate_tensors()
    for detail, path in zip(interpreter.get_input_details(), inputs, strict=True):
        interpreter.set_tensor(detail["index"], np.load(path))
    interpreter.invoke()


def time_passes(source: Path, pipeline: str) -> float:
    """The seconds of a run, less those for parsing the input and for printing the output."""
    run = tf.mlir.experimental.run_pass_pipeline

    def time_run(text: str, passes: str) -> tuple[float, str]:
        start = time.perf_counter()
        output = run(text, passes)
        return time.perf_counter() - start, output

    def time_parsing(text: str) -> float:
        start = time.perf_counter()
        with contextlib.suppress(tf.errors.OpError):
            run(text, "no-such-pass")
        return time.perf_counter() - start

    text = source.read_text(encoding="utf-8")
    # The first run in a process is slower.
    parsing = min(time_parsing(text), time_parsing(text))
    seconds, output = time_run(text, pipeline)
    try:
        printing = time_run(output, "")[0] - time_parsing(output)
    except tf.errors.OpError:
        # Its parser lacks some dialects that its passes make.
        printing = time_run(text, "")[0] - parsing
    return seconds - parsing - printing
