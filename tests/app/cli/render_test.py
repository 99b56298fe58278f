import json
import math
import struct
import subprocess
import unittest

from programs import MEET, PROJECT, ProgramTest

FILM = PROJECT / "examples/film.cueline"


class Rendering(ProgramTest):
    def probe(self, name):
        output = subprocess.check_output(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json",
                                          self.folder / name])
        stream = json.loads(output)["streams"][0]
        return stream["codec_name"], stream["width"], stream["height"], int(stream["nb_read_frames"])

    def middle_of_bob(self, time):
        """How far across a picture its strongly blue pixels are."""
        self.cueline("render", MEET, "-o", "still.png", "--time", time, "--size", "320x180", "--view", "front")
        rgb = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / "still.png",
                                       "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        columns = [i // 3 % 320 for i in range(0, len(rgb), 3) if rgb[i + 2] > 1.8 * rgb[i]]
        self.assertGreater(len(columns), 300)
        return sum(columns) / len(columns) / 320

    def test_a_still_shows_the_actor_where_they_are(self):
        self.assertGreater(self.middle_of_bob(0), 0.8)
        self.assertAlmostEqual(self.middle_of_bob(9), 0.55, delta=0.07)

    def test_videos_and_strips(self):
        result = self.cueline("render", MEET, "-o", "-a b:c.mp4", "--size", "161x90", "--from", 1, "--to", 2, "--fps", 10)
        self.assertIn("100%", result.stderr)
        self.assertEqual(self.probe("-a b:c.mp4"), ("h264", 162, 90, 11))
        self.cueline("render", MEET, "-o", "x.gif", "--size", "160x90", "--fps", 2, "--to", 2, "--ink")
        self.assertEqual(self.probe("x.gif"), ("gif", 160, 90, 5))
        self.cueline("render", MEET, "-o", "x.png", "--size", "400x100", "--strip", 4, "--actor", "ada")
        self.assertEqual(self.probe("x.png"), ("png", 400, 100, 1))

    def pixels(self, scene, *more):
        self.cueline("render", scene, "-o", "still.png", "--size", "320x180", *more)
        rgb = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / "still.png",
                                       "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        return [rgb[i:i + 3] for i in range(0, len(rgb), 3)]

    def test_shots_lenses_bars_and_a_wall_in_the_way(self):
        camera = {"at": [0, 1, 9], "look_at": [0, 1, 0]}
        scene = self.folder / "shots.cueline"
        scene.write_text(json.dumps({
            "cueline": 1, "actors": [{"id": "ada", "at": [0, 0, 0], "color": "#0000ff", "body": "mannequin"}],
            "rooms": [{"id": "room", "outline": [[-2, -2], [2, -2], [2, 4], [-2, 4]]}],
            "cameras": [camera | {"id": "wide", "lens": 40}, camera | {"id": "long", "lens": 80},
                        camera | {"id": "scope", "aspect": 2.4}],
            "shots": [{"id": f"{name} shot", "camera": name, "start": i} for i, name in enumerate(["wide", "long", "scope"])]}))

        def height(*more):
            return len({i // 320 for i, (red, _, blue) in enumerate(self.pixels(scene, *more)) if blue > 2 * red})

        self.assertAlmostEqual(height("--time", 0.9), 320 * 40 / 36 * 1.75 / 9, delta=6)
        self.assertAlmostEqual(height("--time", 1), 320 * 80 / 36 * 1.75 / 9, delta=12)
        self.assertEqual(height("--camera", "long"), height("--time", 1.01))
        self.assertEqual(self.pixels(scene, "--time", 2).count(bytes(3)), 320 * (180 - 133))
        self.assertIn('did you mean "long"', self.cueline("render", scene, "-o", "x.png", "--camera", "lung", status=2).stderr)

    def test_the_storyboard_has_its_words_and_a_floor_plan(self):
        self.cueline("render", FILM, "-o", "board.pdf", "--size", "160x90")
        text = " ".join(subprocess.check_output(["pdftotext", self.folder / "board.pdf", "-"], text=True).split())
        for words in ("Over Mara · 45 mm", "FIRST FRAME", "LAST FRAME", "0:00.0", "walks to the kitchen door. She opens it", "Why is it so quiet in here?",
                      "Pip leaps out.", "The camera moves in", "KITCHEN", "2: Over Mara"):
            self.assertIn(words, text)
        self.cueline("render", self.scene(), "-o", "still.pdf", "--size", "160x90")
        self.assertTrue((self.folder / "still.pdf").read_bytes().startswith(b"%PDF"))

    def test_a_line_just_before_a_cut_goes_with_the_next_shot_and_a_far_camera_is_drawn_in(self):
        (self.folder / "late.cueline").write_text(json.dumps({
            "cueline": 1, "actors": [{"id": "ada", "at": [0, 0, 0]}],
            "directions": [{"id": "d1", "text": "ADA: You are very late.", "at": 1}],
            "cameras": [{"id": "far", "at": [0, 2, 30]}, {"id": "near", "at": [1, 1.6, 1.5], "look_at": "ada"}],
            "shots": [{"id": "one", "camera": "far"}, {"id": "two", "camera": "near", "start": 1.2}]}))
        self.cueline("render", "late.cueline", "-o", "late.pdf", "--size", "160x90")
        text = subprocess.check_output(["pdftotext", "-layout", self.folder / "late.pdf", "-"], text=True)
        column = {word: next(line.index(word) for line in text.splitlines() if word in line) for word in ("Far ·", "ADA")}
        self.assertGreater(column["ADA"], column["Far ·"])
        self.assertRegex(text, r"far, 35 mm, 2\d\.\d m further out")
        self.assertEqual(text.count("further out"), 1)

    def test_cameras_are_in_the_gltf(self):
        self.cueline("export", FILM, "-o", "film.glb")
        data = (self.folder / "film.glb").read_bytes()
        gltf = json.loads(data[20:20 + struct.unpack("<I", data[12:16])[0]])
        nodes = {node["name"]: (i, node) for i, node in enumerate(gltf["nodes"]) if "camera" in node}
        self.assertEqual(sorted(nodes), ["over", "reveal", "wide"])
        lens = gltf["cameras"][nodes["over"][1]["camera"]]["perspective"]
        self.assertAlmostEqual(math.tan(lens["yfov"] / 2) * lens["aspectRatio"], 18 / 45)
        moved = {each["target"]["node"] for each in gltf["animations"][0]["channels"] if each["target"]["path"] == "translation"}
        self.assertEqual([name for name, (i, _) in nodes.items() if i in moved], ["reveal"])

    def test_a_missing_or_dying_encoder_leaves_nothing(self):
        call = ("render", MEET, "-o", "x.mp4", "--size", "160x90")
        path = {"PATH": str(self.folder)}
        self.assertIn("ffmpeg is needed", self.cueline(*call, status=2, env=path).stderr)
        (self.folder / "ffmpeg").write_text("#!/bin/sh\nexit 1\n")
        (self.folder / "ffmpeg").chmod(0o755)
        self.assertIn("ffmpeg failed", self.cueline(*call, status=2, env=path).stderr)
        self.assertEqual(self.files(), ["ffmpeg"])

    def test_the_studio_says_when_it_cannot_open(self):
        self.assertIn("no display", self.cueline(MEET, status=2).stderr)
        self.assertIn("gone.cueline: cannot be read", self.cueline("gone.cueline", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
