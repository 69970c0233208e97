"""Runs @main of StableHLO text on XLA: run_xla.py MODULE OUTPUT_FOLDER INPUT.npy..."""

import pathlib
import sys

import jax
import jax.extend.backend
import numpy as np
from jaxlib import xla_client


def load(path):
    array = np.load(path)
    return jax.device_put(array.view(jax.numpy.bfloat16) if array.dtype.kind == "V" else array)


module, folder, *inputs = map(pathlib.Path, sys.argv[1:])
jax.config.update("jax_enable_x64", True)
backend = jax.extend.backend.get_backend("cpu")
options = xla_client.CompileOptions()
# The programs are tiny, and compiling them is nearly all of the time.
options.executable_build_options.debug_options.xla_backend_optimization_level = 0
executable = backend.compile_and_load(module.read_text(), backend.devices()[:1], options)
for index, output in enumerate(executable.execute([load(path) for path in inputs])):
    np.save(folder / f"output_{index}.npy", output)
