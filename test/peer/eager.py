"""Runs the text that utils/scripts/random_graphs.py writes, one eager TensorFlow op at a time."""

import ast
import re

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

DTYPES = {"f32": np.float32, "i32": np.int32, "i1": np.bool_}
FUNCTION = re.compile(r"func\.func (?:private )?@(\w+)\((.*?)\) ->.*?\n(.*?)  return (.*?) :", re.S)
OP = re.compile(r' *(?:(.*?) = )?"tf\.(\w+)"\((.*?)\) (?:\{(.*)\} )?:')


def names(text):
    return re.findall(r"%\w+", text or "")


def parse_attributes(text):
    if dense := re.fullmatch(r"value = dense<(.*)> : tensor<.*?(f32|i32|i1)>", text):
        values = ast.literal_eval(dense[1].replace("true", "True").replace("false", "False"))
        return {"value": np.array(values, DTYPES[dense[2]])}
    pairs = re.findall(r'(\w+) = (\[.*?\]|".*?"|[^, ]+)', text)
    spellings = {"true": True, "false": False}
    return {
        key: value[1:]
        if value[0] == "@"
        else spellings.get(value)
        if value in spellings
        else ast.literal_eval(value)
        for key, value in pairs
    }


def run_raw_op(name, operands, attributes, count):
    signature = op_def_registry.get(name)
    inputs = {}
    for argument in signature.input_arg:
        if argument.number_attr:
            size = len(operands) - (len(signature.input_arg) - len(inputs) - 1)
            inputs[argument.name], operands = operands[:size], operands[size:]
        else:
            inputs[argument.name], *operands = operands
    counts = {output.number_attr: count for output in signature.output_arg if output.number_attr}
    # Python spells some arguments differently from the op's definition.
    spellings = {
        "dim": "axis",
        "split_dim": "axis",
        "squeeze_dims": "axis",
        "reduction_indices": "axis",
    }
    arguments = {
        spellings.get(key, key): value for key, value in (inputs | attributes | counts).items()
    }
    return tf.nest.flatten(getattr(tf.raw_ops, name)(**arguments))


class Program:
    def __init__(self, text):
        self.functions = {match[1]: match.groups()[1:] for match in FUNCTION.finditer(text)}

    def make_inputs(self, name, rng):
        types = re.findall(r"tensor<((?:\d+x)*)(\w+)>", self.functions[name][0])
        shapes = [[int(size) for size in sizes.split("x")[:-1]] for sizes, _ in types]
        return [
            np.asarray(
                rng.random(shape) < 0.5 if dtype == "i1" else rng.normal(size=shape), DTYPES[dtype]
            )
            for shape, (_, dtype) in zip(shapes, types, strict=True)
        ]

    def call(self, name, arguments):
        header, body, results = self.functions[name]
        values = dict(zip(names(header), arguments, strict=True))
        variables = {}
        for line in body.splitlines():
            targets, op, operands, attributes = OP.match(line).groups()
            operands = [values[operand] for operand in names(operands)]
            attributes = parse_attributes(attributes or "")
            outputs = self.run(op, operands, attributes, len(names(targets)), variables)
            values.update(zip(names(targets), outputs, strict=False))
        return [values[result] for result in names(results)]

    def run(self, op, operands, attributes, count, variables):
        if op == "Const":
            return [tf.constant(attributes["value"])]
        if op == "Cast":
            return operands
        if op == "PartitionedCall":
            return self.call(attributes["f"], operands)
        if op == "If":
            return self.call(
                attributes["then_branch" if operands[0] else "else_branch"], operands[1:]
            )
        if op == "While":
            while self.call(attributes["cond"], operands)[0]:
                operands = self.call(attributes["body"], operands)
            return operands
        if op == "VarHandleOp":
            blank = tf.Variable(0.0, shape=tf.TensorShape(None))
            return [variables.setdefault(attributes["shared_name"], blank).handle]
        if op == "ReadVariableOp":
            attributes["dtype"] = tf.float32
        return run_raw_op(op, operands, attributes, count)
