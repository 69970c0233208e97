"""Quantized ops, evaluated and through TOSA, against the interpreter's reference kernels."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
import tensorflow as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
SHAPE = (1, 9, 9, 4)
RANDOM = np.random.default_rng(0)


def weights(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def layers(x):
    """By name: a result, and by how many steps it may differ with 8 and with 16 bits."""
    other = tf.transpose(x, [0, 2, 1, 3]) * weights(4)
    return {
        "add": (x + other, 0, 0),
        "average": (tf.nn.avg_pool2d(x, 3, 2, "SAME"), 0, 0),
        "conv": (tf.nn.relu6(tf.nn.conv2d(x, weights(3, 3, 4, 5), 2, "SAME") + weights(5)), 0, 0),
        "dense": (tf.reshape(x, [81, 4]) @ weights(4, 7) + weights(7), 0, 0),
        "depthwise": (tf.nn.depthwise_conv2d(x, weights(3, 3, 4, 2), [1] * 4, "VALID"), 0, 0),
        "exp": (tf.exp(x), 0, 1),
        "leaky": (tf.nn.leaky_relu(x, 0.3), 0, 0),
        "logistic": (tf.sigmoid(x), 0, 2),
        "matmul": (tf.matmul(x, other, transpose_b=True), 0, 0),
        "mean": (tf.reduce_mean(x, [1, 2]), 0, 0),
        "mul": (x * other, 0, 0),
        "relu": (tf.nn.relu(x), 0, 0),
        "resize": (tf.image.resize(x, [20, 13]), 0, 0),
        "resize_aligned": (tf.compat.v1.image.resize(x, [17, 5], align_corners=True), 0, 0),
        "resize_row": (tf.compat.v1.image.resize(x[:, :1], [3, 18]), 0, 0),
        "softmax": (tf.nn.softmax(x), 0, 0),
        "softmax_long": (tf.nn.softmax(tf.reshape(x * 3, [3, 108])), 0, 0),
        "sub": (x - other, 0, 0),
        "tanh": (tf.tanh(x), 0, 2),
        "transposed": (tf.nn.conv2d_transpose(x, weights(3, 3, 2, 4), [1, 18, 18, 2], 2), 0, 0),
    }


class QuantizedKernelsTest(unittest.TestCase):
    def check(self, dtype, ops):
        bounds = {}

        @tf.function(input_signature=[tf.TensorSpec(SHAPE)])
        def model(x):
            results = layers(x)
            bounds.update({name: row[dtype.size] for name, row in results.items()})
            return {name: row[0] for name, row in results.items()}

        module = tf.Module()
        module.model = model
        converter = tf.lite.TFLiteConverter.from_concrete_functions(
            [model.get_concrete_function()], module
        )
        sample = weights(*SHAPE)
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = lambda: [[sample]]
        converter.target_spec.supported_ops = [ops]
        converter.inference_input_type = converter.inference_output_type = dtype
        content = converter.convert()
        runner = tf.lite.Interpreter(
            model_content=content,
            experimental_op_resolver_type=tf.lite.experimental.OpResolverType.BUILTIN_REF,
        ).get_signature_runner()
        scale, zero = runner.get_input_details()["x"]["quantization"]
        stored = np.clip(np.round(sample / scale) + zero, dtype.min, dtype.max)
        stored = stored.astype(dtype.as_numpy_dtype)
        expected = runner(x=stored)

        with tempfile.TemporaryDirectory() as scratch:
            folder = pathlib.Path(scratch)
            source, tosa = folder / "model.tflite", folder / "model.mlir"
            source.write_bytes(content)
            np.save(folder / "x.npy", stored)
            subprocess.run(
                [BIN / "sluice-opt", source, "--tfl-to-tosa-pipeline", "-o", tosa], check=True
            )
            for program in (source, tosa):
                flags = ["--input", folder / "x.npy", "--output-dir", folder]
                subprocess.run([BIN / "sluice-run", program, *flags], check=True)
                for index, name in enumerate(sorted(expected)):
                    with self.subTest(program=program.name, op=name):
                        actual = np.load(folder / f"output_{index}.npy").astype(int)
                        self.assertLessEqual(np.abs(actual - expected[name]).max(), bounds[name])

    def test_int8(self):
        self.check(tf.int8, tf.lite.OpsSet.TFLITE_BUILTINS_INT8)

    def test_int16(self):
        self.check(
            tf.int16, tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
        )
