"""What is installed works from where it is, and another project can use the library."""

import json
import os
import subprocess
import unittest

from programs import CUELINE, MEET, PROJECT, ProgramTest


class Outside(ProgramTest):
    def run_here(self, *command):
        result = subprocess.run(list(map(str, command)), cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def configure_outside(self, *options):
        self.run_here("cmake", "-S", PROJECT / "tests/library/outside", "-B", "outside", "-G", "Ninja", *options)

    def check_outside(self):
        self.run_here("cmake", "--build", "outside", "--target", "outside", "--parallel", os.cpu_count())
        *steps, hips = self.run_here("outside/outside", MEET, "take.glb").splitlines()
        plan = json.loads(self.cueline("plan", MEET, "--json").stdout)
        self.assertEqual(steps, [f"{step['actor']} {step['action']}" for step in plan["steps"]])
        self.assertAlmostEqual(float(hips.split()[1]), plan["final"]["ada"]["at"][0], delta=0.05)
        self.assertEqual((self.folder / "take.glb").read_bytes()[:4], b"glTF")
        self.assertIn("refused: gone.cueline: cannot be read", self.run_here("outside/outside", "gone.cueline"))


class Installed(Outside):
    def test_an_installation_that_has_been_moved(self):
        self.run_here("cmake", "--install", CUELINE.parent, "--prefix", self.folder / "first")
        (self.folder / "first").rename(self.folder / "moved")
        self.run_here("moved/bin/cueline", "render", "moved/share/cueline/examples/loft.cueline", "-o", "loft.png",
                      "--size", "160x90")
        self.assertEqual((self.folder / "loft.png").read_bytes()[1:4], b"PNG")
        self.configure_outside(f"-DCMAKE_PREFIX_PATH={self.folder / 'moved'}")
        self.check_outside()

    def test_the_package_names_what_it_needs(self):
        self.run_here("cpack", "--config", CUELINE.parent / "CPackConfig.cmake", "-B", self.folder)
        [package] = self.folder.glob("cueline_*.deb")
        for needed in ("ffmpeg", "libqt6widgets6", "libvtk9", "libassimp", "libflite", "qt6-qpa-plugins"):
            self.assertIn(needed, self.run_here("dpkg-deb", "--field", package, "Depends"))
        for file in ("usr/bin/cueline", "applications/cueline.desktop", "mime/packages/cueline.xml", "apps/cueline.svg",
                     "examples/film.cueline", "blender/cueline_take.py"):
            self.assertIn(file, self.run_here("dpkg-deb", "--contents", package))


@unittest.skipUnless((PROJECT / ".git").exists(), "this is no git checkout")
class Fetched(Outside):
    def test_the_library_is_fetched_from_a_git_url(self):
        commit = self.run_here("git", "-C", PROJECT, "rev-parse", "HEAD").strip()
        self.configure_outside(f"-DCUELINE_URL={PROJECT.as_uri()}", f"-DCUELINE_TAG={commit}")
        commands = self.run_here("ninja", "-C", "outside", "-t", "commands", "outside")
        self.assertIn("libcueline.so", commands.splitlines()[-1])
        self.assertNotIn("/app/", commands)
        # That compiles every module again, so it is left for a change to how the library is built.
        if os.environ.get("CUELINE_BUILD_FETCHED"):
            self.check_outside()


if __name__ == "__main__":
    unittest.main()
