"""Models that need more than plain layers give TensorFlow's results as .tflite files."""

import os
import pathlib
import subprocess
import tempfile
import unittest
import zipfile

import numpy as np
import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla
from tensorflow.compiler.xla import xla_data_pb2
from tensorflow.lite.python import convert, schema_py_generated

OPT = pathlib.Path(os.environ["SLUICE_BIN"], "sluice-opt")


def noise(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def rows(count):
    return noise(count, 3)


class TFLiteTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = self.folder / "model.tflite"

    def opt(self, *arguments):
        done = subprocess.run([OPT, *arguments], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

    def check(self, function, module=None, options="", shapes=((2, 3), (5, 3), (1, 3))):
        """Converts `function`, and compares a call on each shape. Sizes that vary are dynamic."""
        module = module or tf.Module()
        sizes = [dim[0] if len(set(dim)) == 1 else None for dim in zip(*shapes, strict=True)]
        spec = tf.TensorSpec(sizes, name="x")
        module.serve = tf.function(lambda x: {"y": function(x)}, input_signature=[spec])
        tf.saved_model.save(module, str(self.folder), signatures=module.serve)
        self.opt(self.folder, f"--tf-to-tfl-pipeline={options}", "-o", self.model)
        runner = tf.lite.Interpreter(str(self.model)).get_signature_runner()
        for x in (noise(*shape) for shape in shapes):
            np.testing.assert_allclose(runner(x=x)["y"], module.serve(x)["y"], atol=1e-5)

    def test_same_padding_with_windows_smaller_than_their_strides(self):
        def layers(x):
            results = []
            for height, width, stride in [(1, 1, 2), (1, 3, 2), (2, 2, 3), (3, 2, 4), (3, 3, 2)]:
                weights, strides = noise(height, width, 2, 3), [1, stride, stride, 1]
                results += [
                    tf.nn.conv2d(x, weights, strides, "SAME"),
                    tf.nn.depthwise_conv2d(x, weights, strides, "SAME"),
                    tf.nn.avg_pool2d(x, [height, width], strides, "SAME"),
                    tf.nn.max_pool2d(x, [height, width], strides, "SAME"),
                ]
            return tf.concat([tf.reshape(result, [-1]) for result in results], 0)

        shapes = [(1, size, 17 - size, 2) for size in range(5, 13)]
        self.check(layers, shapes=shapes)
        self.check(layers, shapes=[(1, 12, 12, 2)])

    def test_slices_that_the_runtime_gets_wrong(self):
        def slices(x):
            last = tf.shape(x)[0] - 1
            parts = [x[..., :last, :], x[:-1], x[-4:], x[3:], x[:, -9:2]]
            return tf.stack([tf.reduce_sum(tf.pad(part, [[0, 1], [0, 0]])) for part in parts])

        self.check(slices)

    def test_sums_that_round_or_cancel(self):
        # TensorFlow's own optimizer would merge the constants.
        tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
        self.addCleanup(
            tf.config.optimizer.set_experimental_options, {"disable_meta_optimizer": False}
        )
        weights, magic = noise(3, 3), 1.5 * 2**23
        self.check(lambda x: (x + magic) + -magic)
        self.check(lambda x: (tf.matmul(x, weights) + magic) - magic)
        self.check(lambda x: tf.matmul(tf.floor(x + 1e6) - 1e6, weights))

    def test_small_arguments(self):
        self.check(lambda x: tf.math.log(tf.nn.softplus(x - 40) + tf.math.expm1(x * x * 1e-18)))

    def test_norm_of_a_row_of_zeros(self):
        def normalize(x):
            x = tf.pad(x, [[0, 1], [0, 0]])
            scale = tf.math.rsqrt(tf.reduce_sum(x * x, axis=1, keepdims=True))
            return x * tf.minimum(scale, 1e7)

        self.check(normalize)

    def test_floor_division_by_a_tenth(self):
        self.check(lambda x: tf.round(x * 4) // 0.1)

    def test_nan_reaches_a_test_for_it(self):
        def mend(x):
            y = tf.reduce_max(tf.maximum(tf.sqrt(x), 0.5), axis=1)
            return tf.where(tf.math.is_nan(y), -1.0, y)

        self.check(mend)

    def test_overlap_of_exactly_the_threshold(self):
        boxes = np.float32([[0, 0, 1, 2], [0, 0, 1, 1], [5, 5, 6, 6]])
        self.check(lambda x: tf.image.non_max_suppression(boxes, x[0], 3, iou_threshold=0.5))

    def test_xla_convolution(self):
        layout = xla_data_pb2.ConvolutionDimensionNumbers(
            input_feature_dimension=1,
            input_spatial_dimensions=[2, 3],
            kernel_input_feature_dimension=1,
            kernel_spatial_dimensions=[2, 3],
            output_feature_dimension=2,
            output_spatial_dimensions=[1, 3],
        )

        def convolve(x):
            window = [2, 1], [[1, 0], [2, 3]], [1, 1], [1, 2]
            filters = {groups: noise(8, 4 // groups, 3, 2) for groups in (1, 2, 4)}
            return sum(xla.conv(x, w, *window, layout, n, use_v2=True) for n, w in filters.items())

        self.check(tf.function(convolve, jit_compile=True), shapes=[(2, 4, 7, 6)])

    def test_xla_gather(self):
        def gather(x, indices, sizes, **layout):
            numbers = xla_data_pb2.GatherDimensionNumbers(**layout)
            return tf.reshape(xla.gather(x, indices, numbers, sizes), [-1])

        def gathers(x):
            points = {"collapsed_slice_dims": [0, 2], "start_index_map": [2, 0]}
            window = {"collapsed_slice_dims": [0], "start_index_map": [0, 2]}
            results = [
                gather(
                    x, [[1, 2], [9, -1]], [1, 4, 1], offset_dims=[0], index_vector_dim=1, **points
                ),
                gather(x, [1, 4], [1, 3, 2], offset_dims=[0, 1], **window),
            ]
            return tf.concat(results, 0)

        self.check(tf.function(gathers, jit_compile=True), shapes=[(3, 4, 5)])

    def test_constant_tensor_list(self):
        shape = {"element_shape": [3]}
        items = tf.raw_ops.TensorListReserve(num_elements=3, element_dtype=tf.float32, **shape)
        items = tf.raw_ops.TensorListSetItem(input_handle=items, index=1, item=noise(3))
        stored = tf.io.serialize_tensor(items).numpy()

        def stack(x):
            value = tf.compat.v1.AttrValue()
            value.tensor.ParseFromString(stored)
            attributes = {"value": value, "dtype": tf.compat.v1.AttrValue(type=value.tensor.dtype)}
            graph = tf.compat.v1.get_default_graph()
            constant = graph.create_op("Const", [], [tf.variant], attrs=attributes).outputs[0]
            filled = tf.raw_ops.TensorListSetItem(input_handle=constant, index=2, item=x[0])
            return tf.raw_ops.TensorListStack(
                input_handle=filled, element_dtype=tf.float32, **shape
            )

        self.check(stack)

    def test_upscaling_by_gathers(self):
        def upscale(x):
            for size, repeats, order in [(4, 3, [2, 1, 0, 3]), (5, 7, [1, 2, 0, 3])]:
                x = tf.transpose(tf.gather_nd(x, np.arange(size).repeat(repeats)[:, None]), order)
            return x

        self.check(upscale, shapes=[(4, 2, 5, 3)])

    def test_tensor_list_of_unknown_shape(self):
        def powers(x):
            steps = tf.TensorArray(tf.float32, size=4, element_shape=(None, 3))
            for step in tf.range(4):
                x = tf.tanh(x * 2)
                steps = steps.write(step, x)
            return steps.stack()

        self.check(powers)

    def test_variable_written_in_a_loop(self):
        module = tf.Module()
        module.total = tf.Variable([1.0, 2.0, 3.0])

        def accumulate(x):
            for row in x:
                if row[0] > 0:
                    module.total.assign_add(row)
            return module.total + 0

        self.check(accumulate, module)

    def test_hash_table(self):
        module = tf.Module()
        entries = tf.lookup.KeyValueTensorInitializer(["up", "down"], np.int64([7, 9]))
        module.table = tf.lookup.StaticHashTable(entries, -1)

        def look_up(x):
            words = tf.gather(["up", "sideways"], tf.cast(x[:, 0] > 0, tf.int32))
            return module.table.lookup(words)

        self.check(look_up, module)

    def test_fake_quantization_keeps_its_levels(self):
        self.check(lambda x: tf.quantization.fake_quant_with_min_max_args(x, -1, 0.7, num_bits=5))

    def test_versions_that_depend_on_scales(self):
        def get_version(model):
            return schema_py_generated.Model.GetRootAs(model).OperatorCodes(0).Version()

        for op, storage, scale, version in [
            ("mul", "i8", 0.25, 2),
            ("mul", "i8", 2.0, 3),
            ("add", "i16", 0.25, 3),
            ("add", "i16", 0.3, 3),
            ("sub", "i16", 0.3, 5),
        ]:
            tensor = f"tensor<2x!quant.uniform<{storage}:f32, {scale}>>"
            source = self.folder / "model.mlir"
            source.write_text(
                f"func.func @main(%x: {tensor}) -> {tensor} {{\n"
                f'%y = tfl.{op} %x, %x {{fused_activation_function = "NONE"}} : {tensor}\n'
                f"return %y : {tensor} }}"
            )
            self.opt(source, "-o", self.model)
            self.assertEqual(get_version(self.model.read_bytes()), version)
            if op == "mul":
                rewritten = convert.mlir_sparsify(self.model.read_bytes())
                self.assertEqual(get_version(rewritten), version)

    def test_flex_op(self):
        self.check(tf.math.erf, options="allow-flex-ops")

    def test_associated_files_survive(self):
        self.check(tf.tanh)
        with zipfile.ZipFile(self.model, "a") as archive:
            archive.writestr("labels.txt", "cat\ndog\n")
        self.opt(self.model, "-o", self.folder / "model.mlir")
        self.opt(self.folder / "model.mlir", "-o", self.model)
        with zipfile.ZipFile(self.model) as archive:
            self.assertEqual(archive.read("labels.txt"), b"cat\ndog\n")
        runner = tf.lite.Interpreter(str(self.model)).get_signature_runner()
        np.testing.assert_allclose(runner(x=rows(2))["y"], np.tanh(rows(2)), atol=1e-5)
