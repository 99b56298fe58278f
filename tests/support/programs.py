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
        self.assertIn(result.returncode, (0, 1) if status is None else (status,), result.stderr)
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


class SceneTest(ProgramTest):
    """Ada faces Bob across two metres, unless a test says otherwise."""

    def write(self, name, content):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def staged(self, *said, **entries):
        actors = [{"id": "ada", "name": "Ada", "at": [0, 0, 0]}, {"id": "bob", "name": "Bob", "at": [0, 0, 2], "facing": 180}]
        directions = [{"id": f"d{i + 1}"} | (each if isinstance(each, dict) else {"text": each}) for i, each in enumerate(said)]
        self.write("scene.cueline", {"cueline": 1, "actors": actors, "directions": directions} | entries)
        return "scene.cueline"

    def plan(self, *said, status=0, **entries):
        return json.loads(self.cueline("plan", self.staged(*said, **entries), "--json", status=status).stdout)

    def frames(self, *flags):
        """Of the scene that was last staged."""
        return [json.loads(line) for line in self.cueline("sample", "scene.cueline", *flags).stdout.splitlines()]

    def frame(self, time):
        return self.frames("--from", time, "--to", time + 0.001)[0]

    def step(self, plan, action, actor="ada"):
        found = [step for step in plan["steps"] if (step["action"], step["actor"]) == (action, actor)]
        self.assertTrue(found, (action, plan["steps"], plan["diagnostics"]))
        return found[0]


def actions_of(plan, actor="ada"):
    return [step["action"] for step in plan["steps"] if step["actor"] == actor]


def codes_of(plan):
    return [each["code"] for each in plan["diagnostics"]]


def replies_of(plan):
    return " ".join(each["text"] for each in plan["replies"])
