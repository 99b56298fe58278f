"""Renders a scene, and reads the picture."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass
from pathlib import Path

from programs import CUELINE


@dataclass
class Picture:
    width: int
    height: int
    rgb: bytes

    def color(self, across: float, down: float) -> tuple[int, ...]:
        """At those shares of its width and height."""
        start = 3 * (int(down * self.height) * self.width + int(across * self.width))
        return tuple(self.rgb[start:start + 3])

    def brightness(self, across: float, down: float) -> float:
        return sum(self.color(across, down)) / 3

    def mean(self) -> float:
        return sum(self.rgb) / len(self.rgb)


def read_picture(file: Path) -> Picture:
    header = file.read_bytes()[16:24]
    rgb = subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
    return Picture(int.from_bytes(header[:4], "big"), int.from_bytes(header[4:], "big"), rgb)


def render(scene: Path, file: Path, *flags: object) -> Picture:
    subprocess.run([CUELINE, "render", scene, "-o", file, "--strict", *map(str, flags)], check=True, timeout=300)
    return read_picture(file)
