"""SavedModels of every kind that TensorFlow writes give TensorFlow's results."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import keras
import numpy as np
import tensorflow as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
tf1 = tf.compat.v1
RNG = np.random.default_rng(0)


def normal(*shape):
    return RNG.standard_normal(shape).astype(np.float32)


class SavedModelTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = self.folder / "modèle 1"

    def run_model(self, *inputs, flags=()):
        paths = [self.folder / f"input_{k}.npy" for k in range(len(inputs))]
        for path, value in zip(paths, inputs, strict=True):
            np.save(path, value)
        with tempfile.TemporaryDirectory() as results:
            command = [BIN / "sluice-run", self.model, f"--output-dir={results}", *flags]
            command += [f"--input={path}" for path in paths]
            done = subprocess.run(command, capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr)
            return [np.load(f"{results}/output_{k}.npy") for k in range(len(os.listdir(results)))]

    def assert_same(self, actual, expected):
        for got, wanted in zip(actual, expected, strict=True):
            np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-5)

    def check_v1(self, build, x, as_text=False, calls=1):
        """`build` makes the output from the input, in a TensorFlow 1 graph."""
        tf1.disable_control_flow_v2()
        self.addCleanup(tf1.enable_control_flow_v2)
        with tf.Graph().as_default(), tf1.Session() as session:
            feed = tf1.placeholder(x.dtype, x.shape)
            y = build(feed)
            session.run([tf1.global_variables_initializer(), tf1.tables_initializer()])
            builder = tf1.saved_model.Builder(str(self.model))
            signature = tf1.saved_model.predict_signature_def({"x": feed}, {"y": y})
            builder.add_meta_graph_and_variables(
                session,
                ["serve"],
                {"serving_default": signature},
                assets_collection=tf1.get_collection(tf1.GraphKeys.ASSET_FILEPATHS),
                main_op=tf1.tables_initializer(),
                strip_default_attrs=True,
            )
            builder.save(as_text)
            expected = [session.run(y, {feed: x}) for _ in range(calls)][-1:]
        self.assert_same(self.run_model(x, flags=[f"--repeat={calls}"]), expected)

    def write_words(self):
        path = self.folder / "words.txt"
        path.write_text("7\n5\n11\n")
        return str(path)

    def test_variables_in_v1_control_flow(self):
        def build(x):
            w = tf1.Variable(normal(4, 4), use_resource=True)
            b = tf1.Variable(normal(4), use_resource=False)

            def step(i, y):
                return i + 1, tf.cond(i > 1, lambda: tf.tanh(y @ w), lambda: y + b)

            return tf.while_loop(lambda i, _: i < 4, step, [0, x])[1]

        self.check_v1(build, normal(2, 4), as_text=True)

    def test_reference_variable_keeps_state(self):
        def build(x):
            total = tf1.Variable(normal(3), use_resource=False)
            positive = tf.reduce_sum(x * x) > 0
            return tf.cond(positive, lambda: tf1.assign_add(total, x), lambda: tf1.assign(total, x))

        self.check_v1(build, normal(3), calls=3)

    def test_partitioned_variable(self):
        def build(x):
            split = tf1.fixed_size_partitioner(3, axis=1)
            return x @ tf1.get_variable("w", [4, 200], partitioner=split)

        self.check_v1(build, normal(2, 4))

    def test_v1_table_from_asset(self):
        def build(x):
            words = tf.lookup.TextFileInitializer(self.write_words(), tf.int64, -2, tf.int64, -1)
            return tf1.lookup.StaticHashTable(words, -1).lookup(x)

        self.check_v1(build, np.int64([11, 7, 3]), as_text=True)

    def test_sharded_and_sliced_checkpoint(self):
        module = tf.Module()
        module.flag = tf.Variable(True)
        module.w = [tf.Variable(normal(70, 300)), tf.Variable(normal(300, 5))]
        module.f = tf.function(
            lambda x: x @ module.w[0] @ module.w[1] * tf.cast(module.flag, tf.float32),
            input_signature=[tf.TensorSpec([1, 70])],
        )
        policy = tf.train.experimental.MaxShardSizePolicy(20000)
        options = tf.saved_model.SaveOptions(experimental_sharding_callback=policy)
        tf.saved_model.save(module, self.model, module.f, options)
        self.assertGreater(len(list(self.model.glob("variables/*.data-*"))), 2)
        x = normal(1, 70)
        self.assert_same(self.run_model(x), [module.f(x)])

    def test_tables_assets_and_constants(self):
        module = tf.Module()
        words = tf.lookup.TextFileInitializer(self.write_words(), tf.int64, -2, tf.int64, -1)
        module.from_file = tf.lookup.StaticHashTable(words, -1)
        module.mutable = tf.lookup.experimental.MutableHashTable(tf.int64, tf.int64, 0)
        module.mutable.insert(np.int64([5, 3]), np.int64([50, 30]))
        module.offset = tf.Variable(np.int64(1000))
        captured = tf.constant(np.arange(300))
        module.f = tf.function(
            lambda x: {
                "y": module.from_file.lookup(x) + module.mutable.lookup(x),
                "z": tf.gather(captured, x) + module.offset,
            },
            input_signature=[tf.TensorSpec([3], tf.int64)],
        )
        tf.saved_model.save(module, self.model, module.f)
        x = np.int64([11, 5, 3])
        expected = list(module.f(x).values())
        self.assert_same(self.run_model(x), expected)
        by_path = ["--tf-savedmodel-exported-names=f", "--function=f"]
        self.assert_same(self.run_model(x, flags=by_path), expected)

    def test_keras_export(self):
        layers = keras.layers
        model = keras.Sequential(
            [
                keras.Input([3], dtype="int64"),
                layers.IntegerLookup(vocabulary=[7, 5, 11]),
                layers.Embedding(4, 6),
                layers.Dropout(0.5),
                layers.GRU(4),
            ]
        )
        x = np.int64([[11, 5, 3], [7, 7, 5]])
        expected = model(x)
        model.export(str(self.model), verbose=False)
        self.assert_same(self.run_model(x), [expected])

    def test_signatures_are_chosen_and_in_natural_order(self):
        module = tf.Module()
        specs = [tf.TensorSpec([], name=f"x{k}") for k in (10, 2)]
        module.f = tf.function(lambda a, b: {"y10": a - b, "y2": a}, input_signature=specs)
        module.g = tf.function(lambda a, b: a * b, input_signature=specs)
        tf.saved_model.save(module, self.model, {"f": module.f, "g": module.g})
        inputs = np.float32(2), np.float32(10)
        self.assert_same(self.run_model(*inputs, flags=["--function=f"]), [10, 8])
        only_g = ["--tf-savedmodel-exported-names=g"]
        self.assert_same(self.run_model(*inputs, flags=only_g), [20])
