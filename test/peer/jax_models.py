"""Exports JAX models to a folder: NAME.mlir, and NAME.npz with inputs and results.

Runs under the Python that has JAX.
"""

import pathlib
import sys

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

RNG = np.random.default_rng(0)
IMAGE_LAYOUTS = ("NHWC", "HWIO", "NHWC")


def normal(*shape, scale=1.0):
    return (scale * RNG.normal(size=shape)).astype(np.float32)


def weights(*shape):
    return normal(*shape, scale=np.prod(shape[:-1]) ** -0.5)


def convolve(x, size, features, stride=1, groups=1):
    kernel = weights(size, size, x.shape[-1] // groups, features)
    x = lax.conv_general_dilated(
        x, kernel, (stride, stride), "SAME", None, None, IMAGE_LAYOUTS, groups
    )
    return x + normal(features)


def convolutional(x):
    x = jax.nn.relu(convolve(x, 3, 8, stride=2))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME")
    x = x + convolve(jax.nn.relu6(convolve(x, 3, 16, groups=8)), 1, 8)
    x = lax.conv_transpose(x, weights(3, 3, 8, 4), (2, 2), "SAME")
    x = lax.reduce_window(x, 0.0, lax.add, (1, 2, 2, 1), (1, 2, 2, 1), "VALID") / 4
    logits = x.mean((1, 2)) @ weights(4, 10) + normal(10)
    return jax.nn.softmax(logits), jnp.argmax(logits, -1)


def normalize(x):
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)


def transformer(tokens):
    length = tokens.shape[1]
    x = jnp.asarray(normal(50, 32))[tokens] + normal(length, 32)
    for _ in range(2):
        q, k, v = (jnp.einsum("btd,dhk->bthk", normalize(x), weights(32, 4, 8)) for _ in "qkv")
        scores = jnp.einsum("bthk,bshk->bhts", q, k) / np.sqrt(8)
        scores = jnp.where(jnp.tril(jnp.ones((length, length), bool)), scores, -1e9)
        mixed = jnp.einsum("bhts,bshk->bthk", jax.nn.softmax(scores), v)
        x = x + mixed.reshape(x.shape) @ weights(32, 32)
        x = x + jax.nn.gelu(normalize(x) @ weights(32, 64)) @ weights(64, 32)
    return (jax.nn.log_softmax(normalize(x) @ weights(32, 50)),)


def recurrent(x):
    def step(state, row):
        state = jnp.tanh(state @ matrix + row)
        return lax.cond(row[0] > 0, jnp.sin, jnp.negative, state), state

    matrix = weights(4, 4)
    return lax.scan(step, jnp.zeros(4), x)


def indexing(x, places):
    return (
        jnp.take_along_axis(x, places[:, None], 1, mode="clip"),
        jnp.take(x, places, 1, mode="fill", fill_value=7),
        jax.vmap(lambda row, at: lax.dynamic_slice(row, (at,), (3,)))(x, places),
        x.at[places].add(1.5),
        x.at[:, 2].set(0),
        jnp.sort(x, 0),
        jnp.argsort(x),
        jnp.cumsum(x, 1),
        lax.pad(x, 2.0, ((1, -1, 1), (-2, 3, 0)))[::2, ::-1],
        jnp.stack([x % 0.7, x // 0.3, jnp.round(3 * x), jnp.expm1(x), jnp.cbrt(x)]),
        jnp.stack([places // 3, places % -4, places >> 1, ~places]),
    )


def edge_cases(x, a, b):
    return (
        jnp.stack([jnp.sign(x), jnp.expm1(x), jnp.log1p(x), jnp.cbrt(x), jnp.sort(x)]),
        jnp.stack([jnp.argmax(x), jnp.argmin(x)]),
        jnp.stack([lax.div(a, b), lax.rem(a, b), a << b, a >> b, abs(a), x.astype(np.int32)]),
    )


def upsampling(x):
    def grow(size, stride, padding):
        return lax.conv_transpose(x, weights(size, size, 3, 2), (stride, stride), padding)

    return (
        grow(3, 2, "SAME"),
        grow(4, 2, "SAME"),
        grow(2, 3, "SAME"),
        grow(3, 2, "VALID"),
        grow(3, 3, ((0, 3), (1, 0))),
        lax.conv_transpose(x[:, 0], weights(4, 3, 2), (2,), "SAME"),
        jax.image.resize(x, (2, 8, 7, 3), "bilinear"),
        jax.image.resize(x, (2, 8, 7, 3), "nearest"),
    )


def training(x, kernel, labels):
    def loss(x, kernel):
        x = lax.conv_general_dilated(x, kernel, (2, 2), "SAME", None, None, IMAGE_LAYOUTS, 2)
        x = lax.reduce_window(jax.nn.elu(x), -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME")
        return -(jax.nn.log_softmax(x.mean((1, 2))) * jax.nn.one_hot(labels, 4)).sum()

    return jax.grad(loss, (0, 1))(x, kernel)


def sampling(seed, logits):
    first, second = jax.random.split(jax.random.wrap_key_data(seed))
    return (
        jax.random.uniform(first, (5,)),
        jax.random.normal(second, (2, 3)),
        jax.random.categorical(first, logits),
        jax.random.randint(second, (4,), 0, 10),
        *lax.top_k(logits, 3),
    )


def spectra(x):
    spectrum = jnp.fft.rfft(x)
    return abs(spectrum), jnp.fft.irfft(spectrum), jnp.fft.fft2(x).imag, abs(jnp.fft.rfft(x, 64))


def statistics(x):
    return (
        jnp.stack([lax.cummax(x, 1), jnp.cumprod(x, 1), lax.cumlogsumexp(x, 1)]),
        jnp.stack([jax.nn.gelu(x, False), jax.nn.softplus(x), jnp.sinh(x), jnp.arctan(x)]),
        jnp.stack([jax.nn.silu(x), jax.nn.hard_swish(x), lax.reduce_precision(x, 5, 3)]),
        jnp.stack([jnp.median(x, 1), jnp.std(x, 1), jax.nn.logsumexp(x, 1)]),
        jnp.searchsorted(jnp.sort(x[0]), x[1]),
        jnp.pad(x, 2, "reflect"),
        jnp.roll(x, 2, 1),
        jnp.trace(x),
    )


def bits(a, b):
    narrow = a.astype(np.uint8), b.astype(np.uint8)
    return (
        jnp.stack([a & b, a | b, lax.population_count(a), lax.clz(a), a // 7, a % -3, a // b]),
        jnp.stack([narrow[0] & narrow[1], narrow[0] + narrow[1], narrow[0] * narrow[1]]),
    )


def not_a_number(x, y):
    images = x.reshape(1, 2, 4, 1)
    return (
        jnp.stack([jnp.maximum(x, y), jnp.minimum(x, y), jnp.clip(x, -1, 0.5), jax.nn.relu(x)]),
        jnp.stack([jax.nn.relu6(x), jax.nn.softmax(x), x.at[np.int32([0, 5])].min(y[:2])]),
        jnp.stack([x.max(), x.min(), y[4:].max()]),
        lax.reduce_window(images, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID"),
    )


def any_batch(x):
    return jax.nn.softmax(x[:, np.int32([2, 0])] @ weights(4, 5)), x.reshape(x.shape[0], -1).mean(1)


INTEGERS = [
    np.int32([0, 1, -1, 7, -7, 33, -(2**31), 2**31 - 1]),
    np.int32([0, -1, 3, 2, -2, 31, -1, 40]),
]
MODELS = {
    convolutional: [normal(2, 18, 18, 3)],
    transformer: [RNG.integers(50, size=(2, 12), dtype=np.int32)],
    recurrent: [normal(6, 4)],
    indexing: [normal(4, 6), np.int32([1, -9, 5, 1])],
    edge_cases: [
        np.float32([0, -0.0, np.inf, -np.inf, np.nan, 1e-6, -2.5, 3.5]),
        *INTEGERS,
    ],
    upsampling: [normal(2, 4, 5, 3)],
    training: [normal(2, 9, 9, 4), weights(3, 3, 2, 4), np.int32([3, 1])],
    sampling: [np.uint32([7, 2**32 - 5]), normal(3, 9)],
    spectra: [normal(3, 74)],
    statistics: [normal(4, 6)],
    bits: INTEGERS,
    not_a_number: [
        np.float32([np.nan, 1, -2, 3, 0, 7, 2, -1]),
        np.float32([0, np.nan, 1, 1, 2, 3, -4, 5]),
    ],
    any_batch: [normal(5, 3, 4)],
}

if __name__ == "__main__":
    for model, inputs in MODELS.items():
        specs = inputs
        if model is any_batch:
            specs = [jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, 3, 4"), np.float32)]
        exported = jax.export.export(jax.jit(model))(*specs)
        path = pathlib.Path(sys.argv[1], model.__name__)
        path.with_suffix(".mlir").write_text(exported.mlir_module())
        results = exported.call(*inputs)
        np.savez(
            path,
            **{f"input_{index}": value for index, value in enumerate(inputs)},
            **{f"output_{index}": value for index, value in enumerate(results)},
        )
