"""TensorFlow runs the GraphDefs that --tf-quantize-pipeline writes."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
import tensorflow as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
RANDOM = np.random.default_rng(0)
SHAPE = (8, 8, 16)


def normal(*shape):
    return RANDOM.standard_normal(shape).astype(np.float32)


def weights(*shape, inputs):
    """Channels differ in size, so that a scale on the wrong axis shows."""
    sizes = RANDOM.uniform(0.2, 1.8, shape[-1]).astype(np.float32)
    return tf.Variable(normal(*shape) * sizes / inputs**0.5)


class Network(tf.Module):
    """One product of each kind, each with at least 1,024 weights."""

    def __init__(self):
        self.filter = weights(3, 3, 16, 64, inputs=144)
        self.depthwise = weights(3, 3, 64, 2, inputs=9)
        self.volume = weights(2, 2, 2, 16, 8, inputs=128)
        self.heads = weights(64, 2, 16, inputs=64)
        self.batched = weights(32, 32, inputs=32)
        self.dense = weights(40, 32, inputs=32)
        self.scale, self.shift, self.bias = 1 + normal(64) / 8, normal(64) / 4, normal(40)

    @tf.function(input_signature=[tf.TensorSpec([None, *SHAPE], name="x")])
    def __call__(self, x):
        x = tf.nn.conv2d(x, self.filter, 2, [[0, 0], [1, 0], [0, 1], [0, 0]])
        x = tf.nn.relu6(x * self.scale + self.shift)
        x = tf.nn.depthwise_conv2d(x, self.depthwise, [1, 1, 1, 1], "SAME")
        x = tf.nn.relu(tf.nn.conv3d(tf.reshape(x, [-1, 4, 4, 8, 16]), self.volume, [1] * 5, "SAME"))
        x = tf.einsum("btc,chd->bthd", tf.reshape(x, [-1, 16, 64]), self.heads)
        x = tf.matmul(tf.reshape(x, [-1, 16, 32]), self.batched)
        x = tf.matmul(tf.nn.softmax(tf.matmul(x, x, adjoint_b=True) / 32), x)
        x = tf.matmul(tf.reshape(x, [-1, 32]), self.dense, transpose_b=True)
        return {"y": tf.nn.bias_add(x, self.bias) - self.bias}


class TFQuantizationTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        network = Network()
        tf.saved_model.save(network, cls.folder / "model", signatures=network.__call__)
        np.save(cls.folder / "samples.npy", normal(32, *SHAPE))
        cls.input = normal(4, *SHAPE)
        cls.expected = network(cls.input)["y"].numpy()

    def convert(self, options):
        command = [BIN / "sluice-opt", "model", f"--tf-quantize-pipeline={options}", "-o=graph.pb"]
        subprocess.run(command, cwd=self.folder, check=True)
        return tf.compat.v1.GraphDef.FromString((self.folder / "graph.pb").read_bytes())

    def measure(self, graph):
        """The signal-to-noise ratio in dB."""
        with tf.Graph().as_default(), tf.compat.v1.Session() as session:
            tf.import_graph_def(graph, name="")
            output = session.run("StatefulPartitionedCall:0", {"serving_default_x:0": self.input})
        return 10 * np.log10(np.sum(self.expected**2) / np.sum((output - self.expected) ** 2))

    def count_int8_weights(self, graph):
        return sum(node.op == "Const" and node.attr["dtype"].type == tf.int8 for node in graph.node)

    def test_modes(self):
        floors = {"int8 calibration-data=samples.npy": 28, "dynamic-range": 28, "weight-only": 33}
        for mode, floor in floors.items():
            with self.subTest(mode):
                graph = self.convert(f"mode={mode}")
                self.assertEqual(self.count_int8_weights(graph), 6)
                self.assertGreater(self.measure(graph), floor)

    def test_excluded_products_keep_float_weights(self):
        graph = self.convert("mode=dynamic-range exclude-ops=tf.Conv2D,tf.Einsum")
        self.assertEqual(self.count_int8_weights(graph), 4)
        self.assertGreater(self.measure(graph), 28)
