"""The resource passes keep the results and the state of programs that TensorFlow exports."""

import itertools
import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
PASSES = [
    "--tf-standard-pipeline",
    "--tf-device-decompose-resource-ops",
    "--tf-graph-export-pipeline",
]


class Trainer(tf.Module):
    """One step of training a small network, by the fused op that `update` calls."""

    def __init__(self, update):
        self.update = update
        shapes = [(4, 8), (8, 1)]
        self.weights = [tf.Variable(tf.random.stateless_normal(s, seed=(1, 2))) for s in shapes]
        self.slots = [[tf.Variable(tf.zeros(s)) for _ in range(2)] for s in shapes]
        self.steps = tf.Variable(0.0)

    @tf.function(input_signature=[tf.TensorSpec((5, 4)), tf.TensorSpec((5, 1))])
    def train(self, x, y):
        self.steps.assign_add(1.0)
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(tf.tanh(x @ self.weights[0]) @ self.weights[1] - y))
        gradients = tape.gradient(loss, self.weights)
        for weight, slots, gradient in zip(self.weights, self.slots, gradients, strict=True):
            self.update(weight.handle, [slot.handle for slot in slots], gradient, self.steps)
        return loss


def momentum(weight, slots, gradient, _):
    tf.raw_ops.ResourceApplyKerasMomentum(
        var=weight, accum=slots[0], lr=0.1, grad=gradient, momentum=0.9
    )


def adam(weight, slots, gradient, steps):
    tf.raw_ops.ResourceApplyAdam(
        var=weight,
        m=slots[0],
        v=slots[1],
        beta1_power=tf.pow(0.9, steps),
        beta2_power=tf.pow(0.999, steps),
        lr=0.1,
        beta1=0.9,
        beta2=0.999,
        epsilon=1e-7,
        grad=gradient,
    )


class Optimizers(tf.Module):
    """Each optimizer op with each choice of its flags, on variables of its own."""

    NAMES = (
        "Adagrad AdagradV2 Adam CenteredRMSProp Ftrl FtrlV2 GradientDescent KerasMomentum "
        "Momentum ProximalAdagrad RMSProp"
    ).split()

    def __init__(self):
        random = np.random.default_rng(0)
        self.updates, self.state = [], {}
        for name, l1 in itertools.product(self.NAMES, [0, 0.4]):
            signature = op_def_registry.get(f"ResourceApply{name}")
            flags = [a.name for a in signature.attr if a.type == "bool" and a.name != "use_locking"]
            for choice in itertools.product([False, True], repeat=len(flags)):
                arguments = dict(zip(flags, choice, strict=True))
                for argument in signature.input_arg:
                    if argument.type == tf.resource.as_datatype_enum:
                        low = 1 if argument.name in ("accum", "ms", "v") else -0.9
                        variable = tf.Variable(np.float32(random.uniform(low, low + 1.8, 16)))
                        self.state[f"{name} {len(self.updates)} {argument.name}"] = variable
                        arguments[argument.name] = variable
                    else:
                        number = {"l1": l1, "lr_power": -0.3 - l1 / 2}.get(argument.name)
                        value = random.uniform(0.1, 0.9) if number is None else number
                        arguments[argument.name] = float(value)
                self.updates.append((signature.name, arguments))

    @tf.function(input_signature=[tf.TensorSpec((16,))])
    def step(self, gradient):
        for name, given in self.updates:
            arguments = {key: getattr(value, "handle", value) for key, value in given.items()}
            arguments["grad" if "grad" in arguments else "delta"] = gradient
            getattr(tf.raw_ops, name)(**arguments)
        return tf.stack(list(self.state.values()))


class ResourcesTest(unittest.TestCase):
    def run_tool(self, tool, *arguments):
        done = subprocess.run([BIN / tool, *arguments], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stderr)
        return done.stdout

    def test_decompositions_match_the_kernels(self):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        module, decomposed = Optimizers(), folder / "decomposed.mlir"
        gradient = np.linspace(-1, 1, 16, dtype=np.float32)
        np.save(folder / "gradient.npy", gradient)
        tf.saved_model.save(module, str(folder), signatures=module.step)
        self.run_tool("sluice-opt", folder, *PASSES[:2], "-o", decomposed)
        self.assertNotIn("tf.ResourceApply", decomposed.read_text())
        flags = [f"--input={folder}/gradient.npy", "--repeat=3", f"--output-dir={folder}"]
        self.run_tool("sluice-run", decomposed, *flags)
        expected = [module.step(gradient) for _ in range(3)][-1]
        results = np.load(folder / "output_0.npy")
        for name, ours, theirs in zip(module.state, results, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-5, err_msg=name)

    def test_promotion_to_arguments(self):
        for update in (momentum, adam):
            with self.subTest(update.__name__), tempfile.TemporaryDirectory() as folder:
                trainer = Trainer(update)
                tf.saved_model.save(trainer, folder, signatures=trainer.train)
                # Without its binding to the model, each variable is an argument.
                source = pathlib.Path(folder, "step.mlir")
                self.run_tool(
                    "sluice-opt", folder, "--tf-strip-saved-module-metadata", "-o", source
                )
                promote = "--tf-promote-resources-to-args=functions=serving_default"
                text = self.run_tool("sluice-opt", source, "--check-numerics", *PASSES[:2], promote)
                self.assertIn("tf.aliasing_output", text)
                self.assertNotIn("VariableOp", text)

    def test_training_steps(self):
        for update in (momentum, adam):
            with self.subTest(update.__name__), tempfile.TemporaryDirectory() as folder:
                trainer = Trainer(update)
                tf.saved_model.save(trainer, folder, signatures=trainer.train)
                text = self.run_tool("sluice-opt", folder, "--check-numerics", *PASSES)
                self.assertIn("tf.AssignVariableOp", text)
                self.assertNotIn("tf.ResourceApply", text)
