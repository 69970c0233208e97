"""The messages that the device passes write have TensorFlow's field numbers and types."""

import mmap
import pathlib
import subprocess
import tempfile
import unittest

import tensorflow as tf
from google.protobuf import descriptor_pb2
from google.protobuf.internal import decoder
from tensorflow.compiler.xla import xla_data_pb2
from tensorflow.core.protobuf.tpu import topology_pb2

ROOT = pathlib.Path(__file__).parents[2]


def describe(descriptor):
    result = descriptor_pb2.DescriptorProto()
    descriptor.CopyToProto(result)
    return result


def find_in_library(path):
    """The descriptor of a .proto file that has no Python module."""
    start = descriptor_pb2.FileDescriptorProto(name=path).SerializeToString() + b"\x12"
    for name in ("libtensorflow_framework.so.2", "libtensorflow_cc.so.2"):
        library = pathlib.Path(tf.sysconfig.get_lib(), name)
        with library.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
            begin = end = data.find(start)
            # Each field has a length, and a zero byte follows the last.
            while begin >= 0 and data[end]:
                size, end = decoder._DecodeVarint(data, end + 1)
                end += size
            if begin >= 0:
                return descriptor_pb2.FileDescriptorProto.FromString(data[begin:end])
    raise LookupError(path)


def compile_own(path):
    with tempfile.NamedTemporaryFile() as output:
        command = ["protoc", "--include_imports", f"--descriptor_set_out={output.name}", path]
        subprocess.run(command, cwd=ROOT, check=True)
        files = descriptor_pb2.FileDescriptorSet.FromString(output.read()).file
    return {message.name: message for file in files for message in file.message_type}


def nested(message, name):
    return next(part for part in [*message.nested_type, *message.enum_type] if part.name == name)


class DeviceProtosTest(unittest.TestCase):
    def assert_part_of(self, ours, theirs):
        fields = {field.name: field for field in theirs.field}
        for field in ours.field:
            twin = fields[field.name]
            # A message that is only passed on is declared as its bytes.
            is_opaque = (field.type, twin.type) == (field.TYPE_BYTES, field.TYPE_MESSAGE)
            self.assertEqual((field.number, field.label), (twin.number, twin.label), field.name)
            self.assertTrue(is_opaque or field.type == twin.type, field.name)

    def assert_same_values(self, ours, theirs):
        numbers = {value.name: value.number for value in theirs.value}
        for value in ours.value:
            self.assertEqual(value.number, numbers[value.name], value.name)

    def test_xla_messages(self):
        ours = compile_own("dialects/tf/ir/XlaData.proto")
        ours |= compile_own("dialects/tf_device/sharding/Sharding.proto")
        for name, message in ours.items():
            self.assert_part_of(message, describe(getattr(xla_data_pb2, name).DESCRIPTOR))
        sharding = describe(xla_data_pb2.OpSharding.DESCRIPTOR)
        self.assert_same_values(nested(ours["OpSharding"], "Type"), nested(sharding, "Type"))

    def test_tpu_messages(self):
        ours = compile_own("dialects/tf_device/transforms/tpu/Tpu.proto")
        self.assert_part_of(ours["Topology"], describe(topology_pb2.TopologyProto.DESCRIPTOR))
        own, twin = (
            ours["DeviceAssignment"],
            describe(xla_data_pb2.DeviceAssignmentProto.DESCRIPTOR),
        )
        self.assert_part_of(own, twin)
        self.assert_part_of(nested(own, "Computation"), nested(twin, "ComputationDevice"))

        file = find_in_library("tensorflow/core/protobuf/tpu/compile_metadata.proto")
        own = ours["CompileMetadata"]
        twin = next(m for m in file.message_type if m.name == "TPUCompileMetadataProto")
        self.assert_part_of(own, twin)
        self.assert_part_of(nested(own, "Result"), nested(twin, "Retval"))
        own_argument, argument = nested(own, "Argument"), nested(twin, "Arg")
        self.assert_part_of(own_argument, argument)
        self.assert_same_values(nested(own_argument, "Kind"), nested(argument, "Kind"))
        options = next(
            m for m in find_in_library("xla/xla.proto").message_type if m.name == "DebugOptions"
        )
        self.assert_same_values(nested(own, "StepMarker"), nested(options, "StepMarkerLocation"))
