"""Runs quantized models in the TensorFlow Lite interpreter."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
import tensorflow as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
RANDOM = np.random.default_rng(0)


def normal(*shape):
    return RANDOM.standard_normal(shape).astype(np.float32)


class Network(tf.Module):
    def __init__(self):
        self.filter, self.depthwise = normal(3, 3, 3, 64) / 5, normal(3, 3, 64, 1) / 3
        self.dense, self.bias = normal(128, 10) / 10, normal(64)

    @tf.function(input_signature=[tf.TensorSpec([1, 8, 8, 3])])
    def __call__(self, x):
        x = tf.nn.relu(tf.nn.conv2d(x, self.filter, 1, "SAME") + self.bias)
        y = tf.nn.depthwise_conv2d(x, self.depthwise, [1, 1, 1, 1], "SAME")
        x = tf.nn.max_pool2d(tf.concat([x, tf.tanh(y)], -1), 2, 2, "VALID")
        return tf.cos(tf.reduce_mean(x, [1, 2])) @ self.dense


class QuantizationTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        network = Network()
        tf.saved_model.save(network, cls.folder / "model", signatures=network.__call__)
        np.save(cls.folder / "samples.npy", normal(64, 8, 8, 3))
        cls.inputs = normal(8, 1, 8, 8, 3)
        cls.expected = np.array([network(x) for x in cls.inputs])

    def convert(self, options):
        if "mode=int" in options:
            options += " calibration-data=samples.npy"
        command = [BIN / "sluice-opt", "model", "--tf-to-tfl-pipeline", "-o=model.tflite"]
        subprocess.run(
            [*command, f"--tfl-quantize-pipeline={options}"], cwd=self.folder, check=True
        )
        return tf.lite.Interpreter(model_content=(self.folder / "model.tflite").read_bytes())

    def measure(self, options):
        """The signal-to-noise ratio in dB."""
        run = self.convert(options).get_signature_runner()
        outputs = np.array([run(x=x)["output_0"] for x in self.inputs])
        return 10 * np.log10(np.sum(self.expected**2) / np.sum((outputs - self.expected) ** 2))

    def test_modes(self):
        floors = {"int8": 25, "int16x8": 35, "dynamic-range": 30, "weight-only": 35, "float16": 55}
        for mode, floor in floors.items():
            with self.subTest(mode):
                self.assertGreater(self.measure(f"mode={mode}"), floor)

    def test_algorithms(self):
        for name in "min-max average-min-max percentile mse-symmetric mse-max-frequency".split():
            with self.subTest(name):
                self.assertGreater(self.measure(f"mode=int8 calibration={name}"), 20)

    def test_ports(self):
        interpreter = self.convert(
            "mode=int8 input-type=uint8 output-type=int8 input-mean=128 input-std=32"
        )
        (port,) = interpreter.get_input_details()
        self.assertEqual((port["dtype"], port["quantization"]), (np.uint8, (1 / 32, 128)))
        self.assertEqual(interpreter.get_output_details()[0]["dtype"], np.int8)

    def test_excluded_op_keeps_float_weights(self):
        details = self.convert("mode=int8 exclude-ops=tfl.fully_connected").get_tensor_details()
        types = {tuple(tensor["shape"]): tensor["dtype"] for tensor in details}
        self.assertEqual((types[10, 128], types[64, 3, 3, 3]), (np.float32, np.int8))


class UnfitOpsTest(unittest.TestCase):
    """What no quantized kernel or scale suits stays in floats."""

    def check(self, function):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        module, x = tf.Module(), normal(4, 4)
        module.serve = tf.function(function, input_signature=[tf.TensorSpec(x.shape, name="x")])
        tf.saved_model.save(module, folder / "model", signatures=module.serve)
        np.save(folder / "x.npy", x[None])
        expected = function(x).numpy()
        calibration = " calibration=min-max calibration-data=x.npy"
        for mode in ["float16", "int8" + calibration, "int16x8" + calibration]:
            with self.subTest(mode):
                flags = ["--tf-to-tfl-pipeline", f"--tfl-quantize-pipeline=mode={mode}"]
                command = [BIN / "sluice-opt", "model", *flags, "-o=model.tflite"]
                subprocess.run(command, cwd=folder, check=True)
                run = tf.lite.Interpreter(str(folder / "model.tflite")).get_signature_runner()
                slack = 0.08 * np.abs(expected).max()
                np.testing.assert_allclose(run(x=x)["output_0"], expected, atol=slack)

    def test_missing_kernels(self):
        self.check(lambda x: x / tf.sqrt(tf.reduce_sum(tf.tile(x * x, [1, 2]), 1, keepdims=True)))

    def test_computed_filter(self):
        image = normal(1, 2, 2, 4)
        self.check(lambda x: tf.nn.conv2d(image, tf.exp(x)[None, None], 1, "SAME"))
        self.check(lambda x: tf.nn.conv2d_transpose(image, tf.exp(x)[None, None], image.shape, 1))

    def test_zeros_around_a_diagonal(self):
        self.check(lambda x: tf.linalg.diag(tf.exp(x)))

    def test_masked_softmax(self):
        is_seen = np.tri(4, dtype=bool)
        self.check(lambda x: tf.nn.softmax(x + np.float32(~is_seen) * -1e9))
        self.check(lambda x: tf.nn.softmax(tf.where(is_seen, x, -np.inf)))
