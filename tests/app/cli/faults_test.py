"""Odd names, inputs past the limits, and outputs that cannot be finished."""

import json
import os
import resource
import signal
import struct
import subprocess
import unittest

from programs import CUELINE, MEET, ProgramTest

NAME = "Zoë <b>&amp; 'O\"Neil') %1 %d {0} $x^2$ \\ ; 李"
LINE = "<i>50%</i> off $(now) | %{pts} & {} `x`"


def capped(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class Names(ProgramTest):
    def test_they_stay_text_in_every_output(self):
        folder = self.folder / "-é 李 %d 'a:b' $x"
        folder.mkdir()
        scene = folder / "[sc,ène].cueline"
        scene.write_text(json.dumps({
            "cueline": 1, "actors": [{"id": NAME, "at": [0, 0, 0]}],
            "rooms": [{"id": "(room", "outline": [[-2, -2], [2, -2], [2, 2], [-2, 2]]}],
            "props": [{"id": ") (:goal (x", "kind": "door", "name": NAME, "at": [0, 0, 2]}],
            "strokes": [{"id": "?s", "points": [[0, 0, 0], [0, 0, 4]]}],
            "directions": [{"id": "d", "text": f'say "{LINE}"'}],
            "cameras": [{"id": "cam " + NAME, "at": [5, 1.5, 3]}]}))
        steps = json.loads(self.cueline("plan", scene, "--json").stdout)["steps"]
        self.assertEqual({step["actor"] for step in steps}, {NAME})
        self.assertIn(") (:goal (x", [step.get("target") for step in steps if step["action"] == "open"])
        self.assertEqual(steps[-1]["text"], LINE)

        self.cueline("export", scene, "-o", folder / "x.glb")
        data = (folder / "x.glb").read_bytes()
        nodes = json.loads(data[20:20 + struct.unpack("<I", data[12:16])[0]])["nodes"]
        self.assertLessEqual({NAME, "cam " + NAME}, {node["name"] for node in nodes})
        self.cueline("export", scene, "-o", folder / "x.bvh", "--actor", NAME)
        self.assertTrue((folder / "x.bvh").read_text().isascii())
        for output in ("%03d|a.mp4", "%03d.gif", "x.pdf"):
            self.cueline("render", scene, "-o", folder / output, "--size", "160x90", "--fps", 1)
            self.assertGreater((folder / output).stat().st_size, 1000)
        text = " ".join(subprocess.check_output(["pdftotext", folder / "x.pdf", "-"], text=True).split())
        self.assertIn("<i>50%</i>", text)
        self.assertIn("%1 %d {0}", text)
        self.assertEqual(len(list(folder.iterdir())), 6)


class Limits(ProgramTest):
    def test_past_one_is_a_refusal_within_a_gigabyte(self):
        actor = {"id": "a", "at": [0, 0, 0]}
        far = [{"id": f"s{i}", "points": [[0, 0, 0], [1900, 0, 0]]} for i in range(200)]
        for text, cause in (
                ('{"x": [' + "0," * 21_000_000 + "0]}", "values"),
                ('{"x": [' + "{}," * 3_000_000 + "0]}", "objects and keys"),
                ('{"' + "k" * 100_000 + '": [' + "{}," * 100_000 + "0]}", "objects and keys"),
                ("[" * 100_000, "nested"),
                (json.dumps({"cueline": 1, "actors": [actor] * 10_001}), "the limit is 10000"),
                (json.dumps({"cueline": 1, "strokes": [{"id": "s", "points": [[0, 0, 0]] * 100_001}]}), "the limit is 100000"),
                (json.dumps({"cueline": 1, "strokes": far}), "km"),
                (json.dumps({"cueline": 1, "duration": 1e9}), "duration")):
            (self.folder / "big.cueline").write_text(text)
            self.assertIn(cause, self.cueline("plan", "big.cueline", status=2, preexec_fn=capped(resource.RLIMIT_AS, 1 << 30)).stderr)
        os.truncate(self.folder / "big.cueline", 5 << 30)
        self.assertIn("larger than 256 MB", self.cueline("plan", "big.cueline", status=2, preexec_fn=capped(resource.RLIMIT_AS, 1 << 30)).stderr)
        self.assertIn("8192", self.cueline("render", MEET, "-o", "x.png", "--size", "9000x10", status=2).stderr)


class Outputs(ProgramTest):
    def assert_only_the_old(self, name):
        self.assertEqual(([each for each in self.files() if each != "ffmpeg"], (self.folder / name).read_text()), ([name], "old"))
        (self.folder / name).unlink()

    def test_a_disk_that_fills(self):
        for command, name in (("render", "x.mp4"), ("render", "x.gif"), ("render", "x.png"), ("render", "x.pdf"), ("export", "x.glb")):
            (self.folder / name).write_text("old")
            more = ["--size", "320x180", "--fps", 2] if command == "render" else []
            result = self.cueline(command, MEET, "-o", name, *more, status=2, preexec_fn=capped(resource.RLIMIT_FSIZE, 3000),
                                  env={"MESA_SHADER_CACHE_DISABLE": "true"})
            self.assertIn(f"{name}: cannot be written", result.stderr)
            self.assert_only_the_old(name)

    def test_a_file_or_folder_that_takes_no_writing(self):
        (self.folder / "x.glb").write_text("old")
        (self.folder / "x.glb").chmod(0o444)
        self.assertIn("read-only", self.cueline("export", MEET, "-o", "x.glb", status=2).stderr)
        self.assert_only_the_old("x.glb")
        self.assertIn("cannot be written", self.cueline("export", MEET, "-o", "gone/x.glb", status=2).stderr)

    def test_an_encoder_that_dies_half_way_or_writes_nothing(self):
        for script in ("head -c 100000 >/dev/null; kill -9 $$", "cat >/dev/null"):
            (self.folder / "ffmpeg").write_text("#!/bin/sh\n" + script)
            (self.folder / "ffmpeg").chmod(0o755)
            (self.folder / "x.mp4").write_text("old")
            result = self.cueline("render", MEET, "-o", "x.mp4", "--size", "160x90", "--fps", 2, status=2,
                                  env={"PATH": f"{self.folder}:{os.environ['PATH']}"})
            self.assertIn("ffmpeg failed", result.stderr)
            self.assert_only_the_old("x.mp4")

    def test_ctrl_c(self):
        (self.folder / "x.mp4").write_text("old")
        call = [CUELINE, "render", MEET, "-o", "x.mp4", "--size", "160x90", "--to", "100", "--progress"]
        with subprocess.Popen(call, cwd=self.folder, stderr=subprocess.PIPE, text=True, start_new_session=True) as render:
            self.assertIn("Rendering", render.stderr.readline())
            os.killpg(render.pid, signal.SIGINT)
            self.assertIn("interrupted; nothing is written", render.stderr.read())
        self.assertEqual(render.returncode, 130)
        self.assert_only_the_old("x.mp4")


if __name__ == "__main__":
    unittest.main()
