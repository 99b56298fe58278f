"""Runs the built programs on scenes that a test makes."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
CUELINE = Path(os.environ["CUELINE_BUILD"]) / "cueline"
MEET = PROJECT / "examples/meet.cueline"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def cueline(self, *arguments, status=0, **options):
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")} | options.pop("env", {})
        result = subprocess.run([CUELINE, *map(str, arguments)], cwd=self.folder, env=environment,
                                capture_output=True, text=True, timeout=600, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def scene(self, *strokes, **ada):
        """Ada at the origin, facing +Z. A stroke is its points, or a whole entry without an id."""
        entries = [{"id": f"s{i + 1}"} | (each if isinstance(each, dict) else {"points": each})
                   for i, each in enumerate(strokes)]
        file = self.folder / "scene.cueline"
        file.write_text(json.dumps({"cueline": 1, "actors": [{"id": "ada", "at": [0, 0, 0]} | ada],
                                    "strokes": entries}))
        return file

    def files(self):
        return sorted(file.name for file in self.folder.iterdir())
