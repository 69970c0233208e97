"""Configures lit for Sluice's tests."""

import os
import shlex
import shutil
import subprocess
import sys

import lit.formats

config.name = "Sluice"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".pbtxt", ".test"]
config.excludes = ["Inputs", "peer"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.sluice_binary_dir, "test")

if config.has_sanitizers:
    config.available_features.add("sanitizers")
if shutil.which("dpkg-shlibdeps"):
    config.available_features.add("debian")
if os.path.exists(os.path.join(config.sluice_source_dir, ".git")):
    config.available_features.add("git-checkout")
    command = ["git", "-C", config.sluice_source_dir, "rev-parse", "HEAD"]
    config.substitutions.append(("%{revision}", subprocess.getoutput(shlex.join(command))))

tools_dir = os.path.join(config.sluice_binary_dir, "bin")
config.environment["PATH"] = os.pathsep.join([tools_dir, config.llvm_tools_dir, os.environ["PATH"]])
config.substitutions.append(("%python", f'"{sys.executable}"'))
config.substitutions.append(("%build", f'"{config.sluice_binary_dir}"'))
config.substitutions.append(("%root", f'"{config.sluice_source_dir}"'))
config.substitutions.extend((f"%{name}", f'"{path}"') for name, path in config.build_paths.items())
