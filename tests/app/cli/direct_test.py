"""`cueline direct`, and speech in a film."""

import array
import json
import subprocess
import unittest
import wave

from programs import PROJECT, ProgramTest

LIGHTSWITCH = PROJECT / "examples/lightswitch.cueline"


class Direct(ProgramTest):
    def test_a_conversation_is_answered_line_by_line_and_can_be_saved(self):
        lines = ["where are you?", "switch on lightswitch", "where are you?", "juggle", "go near dining table", "turn left"]
        replies = self.cueline("direct", LIGHTSWITCH, "--save", "out.cueline", input="\r\n".join(lines)).stdout.splitlines()
        self.assertEqual(len(replies), len(lines))
        self.assertIn("in the hall", replies[0])
        self.assertIn("in the dining room", replies[2])
        self.assertIn('"juggle"', replies[3])
        saved = json.loads((self.folder / "out.cueline").read_text())
        self.assertEqual([each["text"] for each in saved["directions"]], lines[:3] + lines[4:])
        plan = json.loads(self.cueline("plan", "out.cueline", "--json").stdout)
        self.assertTrue(plan["final"]["lightswitch"]["state"]["on"])
        self.assertEqual([step["action"] for step in plan["steps"] if step["source"] in ("d4", "d5")], ["walk", "turn"])


class Speech(ProgramTest):
    def film(self, direction, **ada):
        """The loudness of each tenth of a second."""
        file = self.scene(**ada)
        file.write_text(json.dumps(json.loads(file.read_text()) | {"directions": [{"id": "d1", "at": 1} | direction]}))
        self.cueline("render", file, "-o", "out.mp4", "--size", "64x36", "--fps", "2")
        self.assertNotIn(".raw", "".join(self.files()))
        sound = array.array("h", subprocess.run(["ffmpeg", "-v", "error", "-i", self.folder / "out.mp4", "-f", "s16le", "-ar", "8000", "-"],
                                                check=True, capture_output=True).stdout)
        return [max(map(abs, sound[i:i + 800])) for i in range(0, len(sound), 800)]

    def test_a_line_is_heard_when_it_is_said(self):
        loud = self.film({"text": "say 'Good evening, everyone.'"})
        self.assertLess(max(loud[:9]), 50)
        self.assertGreater(max(loud[10:]), 3000)
        self.assertLess(max(self.film({"text": "say 'Good evening, everyone.'"}, voice={"volume": 0.2})), max(loud) / 2)

    def test_a_recording_takes_the_place_of_the_voice(self):
        with wave.open(str(self.folder / "line.wav"), "wb") as recording:
            recording.setparams((1, 2, 8000, 0, "NONE", ""))
            recording.writeframes(array.array("h", ([9000] * 10 + [-9000] * 10) * 1200).tobytes())
        self.assertGreater(min(self.film({"text": "ADA: Hi.", "sound": "line.wav"})[11:39]), 5000)


if __name__ == "__main__":
    unittest.main()
