"""The resource passes keep the results and the state of programs that TensorFlow exports."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import tensorflow as tf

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


class ResourcesTest(unittest.TestCase):
    def test_training_steps(self):
        for update in (momentum, adam):
            with self.subTest(update.__name__), tempfile.TemporaryDirectory() as folder:
                trainer = Trainer(update)
                tf.saved_model.save(trainer, folder, signatures=trainer.train)
                command = [BIN / "sluice-opt", folder, "--check-numerics", *PASSES]
                done = subprocess.run(command, capture_output=True, text=True)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assertIn("tf.AssignVariableOp", done.stdout)
                self.assertNotIn("tf.ResourceApply", done.stdout)
