"""Videos and storyboards, as other programs read them."""

import array
import json
import os
import re
import signal
import subprocess
import unittest
from pathlib import Path

from programs import CUELINE, SceneTest

SMALL = ("--size", "160x90", "--quality", "draft")


class Delivery(SceneTest):
    def run_tool(self, *words: str) -> bytes:
        return subprocess.check_output(words, cwd=self.folder)

    def probe(self, name: str) -> dict:
        return json.loads(self.run_tool("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json", name))

    def rgb(self, name: str) -> bytes:
        return self.run_tool("ffmpeg", "-v", "error", "-i", name, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")

    def text(self, name: str) -> str:
        return " ".join(self.run_tool("pdftotext", name, "-").decode().split())

    def test_a_video_is_converted_to_bt709_and_says_so(self) -> None:
        scene = self.staged(actors=[], title="Ёлка; $HOME", props=[{"id": "b", "kind": "block", "at": [0, 0, 0], "size": [4, 4, 1], "color": "#10c020"}],
                            cameras=[{"id": "c", "at": [0, 2, 2], "look_at": [0, 2, 0]}])
        self.cueline("render", scene, "-o", "x.mp4", *SMALL, "--to", 0.1)
        self.cueline("render", scene, "-o", "x.png", *SMALL)
        video = self.probe("x.mp4")
        self.assertEqual([video["streams"][0][key] for key in ("color_space", "color_primaries", "color_transfer", "color_range")],
                         ["bt709", "bt709", "bt709", "tv"])
        self.assertEqual(video["format"]["tags"]["title"], "Ёлка; $HOME")
        middle = slice(3 * (45 * 160 + 80), 3 * (45 * 160 + 81))
        for seen, meant in zip(self.rgb("x.mp4")[middle], self.rgb("x.png")[middle]):
            self.assertAlmostEqual(seen, meant, delta=5)

    def test_several_scenes_make_one_film_with_the_sound_in_its_place(self) -> None:
        self.write("still.cueline", {"cueline": 1, "duration": 2, "actors": [{"id": "ada", "at": [0, 0, 0]}]})
        scene = self.staged("Ada jumps", duration=3)
        land = self.step(self.plan("Ada jumps", duration=3), "jump")["moments"]["land"]
        self.cueline("render", "still.cueline", scene, "-o", "x.mp4", *SMALL, "--fps", 2, "--from", 1)
        self.assertEqual(self.probe("x.mp4")["streams"][0]["nb_read_frames"], str(3 + 7))
        sound = array.array("h", self.run_tool("ffmpeg", "-v", "error", "-i", "x.mp4", "-f", "s16le", "-ar", "8000", "-"))
        self.assertAlmostEqual(next(i for i, each in enumerate(sound) if abs(each) > 2000) / 8000, 3 / 2 + land, delta=0.04)
        self.cueline("render", scene, "-o", "x.mp4", *SMALL, "--fps", 1, "--no-effects")
        self.assertEqual(len(self.probe("x.mp4")["streams"]), 1)
        self.assertIn("a PNG is of one", self.cueline("render", scene, scene, "-o", "x.png", status=2).stderr)

    def test_a_gif_plays_for_as_long_as_its_take(self) -> None:
        for rate in (30, 60):
            said = self.cueline("render", self.staged(duration=1), "-o", "x.gif", "--size", "32x18", "--quality", "draft", "--to", 0.5, "--fps", rate).stderr
            self.assertEqual("so it has 50" in said, rate > 50)
            delays = [each[0] for each in re.findall(rb"\x21\xf9\x04.(.)\x00.\x00", (self.folder / "x.gif").read_bytes(), re.S)]
            self.assertGreaterEqual(min(delays), 2)
            self.assertAlmostEqual(sum(delays), 50 + 100 / min(rate, 50), delta=1)
        self.assertEqual(self.files(), ["scene.cueline", "x.gif"])

    def test_captions_are_drawn_in_any_script(self) -> None:
        def still(line: str, *flags: str, status: int = 0) -> tuple[bytes, str]:
            scene = self.staged({"text": f"ADA: {line}", "duration": 2}, cameras=[{"id": "c", "at": [0, 50, 9], "look_at": [0, 60, 0]}])
            said = self.cueline("render", scene, "-o", "x.png", *SMALL, "--time", 0.5, "--strict", *flags, status=status).stderr
            return self.rgb("x.png"), said

        # Boxes, or nothing, would make each pair alike.
        pictures = [still(line)[0] for line in ("Привет שלום", "Приказ שלום", "Привет שבוע", "你好 한글", "再见 한글")]
        self.assertEqual(len({*pictures, still("Привет", "--no-captions")[0]}), 6)
        self.assertIn("no font has \"\U0010fffd\" (U+10FFFD)", still("Oh \U0010fffd", status=1)[1])

    def test_layouts_titles_and_panels(self) -> None:
        said = [{"text": f"{name}: Line {i}, да.", "at": 3 * i} for i, name in enumerate(["ADA", "BOB"] * 3)]
        scene = self.staged(*said, title="Разговор", board_layout="four",
                            panels=[{"id": "p", "at": {"of": "d2", "at": 0.5}, "use": "replace", "caption": "<b>Bob</b> has had enough."}])
        self.cueline("render", scene, "-o", "x.pdf", *SMALL)
        for words in ("Разговор", "<b>Bob</b> has had enough.", "BOB Line 3, да.", "Page 2 of 2"):
            self.assertIn(words, self.text("x.pdf"))
        self.cueline("render", scene, scene, "-o", "x.pdf", *SMALL, "--layout", "one", "--title", "Act I")
        for words in ("Act I · Scene 2: Разговор", "Page 14 of 14"):
            self.assertIn(words, self.text("x.pdf"))
        self.cueline("render", scene, "-o", "p.png", "--panels", *SMALL)
        self.assertEqual([name for name in self.files() if name.endswith(".png")], [f"p-00{i}.png" for i in range(1, 7)])

    def test_a_long_speech_loses_no_word(self) -> None:
        words = [f"w{i}" for i in range(300)]
        self.cueline("render", self.staged({"text": "ADA: " + " ".join(words), "duration": 5}, "Ada nods", "Ada waves"), "-o", "x.pdf", *SMALL, "--layout", "twelve")
        self.assertEqual(sorted(re.findall(r"\bw\d+", self.text("x.pdf"))), sorted(words))

    def test_ctrl_c_ends_a_render_that_is_stuck(self) -> None:
        """An encoder that never reads, and does not hear the signal, holds the renderer inside one frame."""
        self.write("bin/ffmpeg", "#!/bin/sh\necho $$ >&2\nexec sleep 600\n")
        (self.folder / "bin/ffmpeg").chmod(0o755)
        call = [CUELINE, "render", self.staged(duration=9), "-o", "x.gif", "--size", "800x600", "--quality", "draft"]
        with subprocess.Popen(call, cwd=self.folder, stderr=subprocess.PIPE, text=True,
                              env=os.environ | {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}) as render:
            encoder = int(render.stderr.readline())
            render.send_signal(signal.SIGINT)
            self.assertEqual(render.wait(60), 130)
            self.assertIn("interrupted; nothing is written", render.stderr.read())
        self.assertFalse(Path(f"/proc/{encoder}").exists())
        self.assertEqual(self.files(), ["bin", "scene.cueline"])


if __name__ == "__main__":
    unittest.main()
