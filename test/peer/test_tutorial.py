"""Runs the commands of docs/tutorial.md."""

import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]


class TutorialTest(unittest.TestCase):
    def test_commands(self):
        page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
        script = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.M | re.S))
        path = [os.environ["SLUICE_BIN"], os.path.dirname(sys.executable), "/usr/lib/llvm-22/bin"]
        env = {**os.environ, "SLUICE": str(ROOT), "PATH": ":".join([*path, os.environ["PATH"]])}
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                ["bash", "-exc", script], cwd=folder, env=env, capture_output=True, text=True
            )
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            self.assertEqual(pathlib.Path(folder, "small.mlir").read_text().count('= "tf.'), 3)
            self.assertEqual(pathlib.Path(folder, "merged.mlir").read_text().count("tf.Exp"), 1)
