import json
import subprocess
import unittest

from programs import MEET, ProgramTest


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
