"""Each module includes only what docs/architecture.md says that it may."""

import re
import unittest

from programs import PROJECT

CORE = ["scene/", "ik/", "grammar/", "motionlib/", "planner/", "director/"]
MAY_USE = {
    "scene/": ["nlohmann/", "unsupported/Eigen/", "unicode/", "xxhash.h"],
    "ik/": [],
    "grammar/": ["scene/"],
    "motionlib/": ["scene/", "ik/"],
    "motionlib/formats/": ["scene/", "ik/", "motionlib/", "assimp/", "tiny_gltf.h", "stb/", "cereal/", "nlohmann/"],
    "planner/": ["scene/", "Recast", "Detour"],
    "director/": [*CORE, "sndfile.h"],
    "library/": CORE,
    "app/cli/": [*CORE, "nlohmann/", "CLI/"],
    "app/view/": [*CORE, "vtk", "GL/", "EGL/", "flite/"],
    "app/render/": [*CORE, "app/cli/", "app/view/", "Q"],
    "app/studio/": [*CORE, "app/cli/", "app/view/", "Q"],
}


def trespasses(module, file_name, text):
    def allowed(header):
        if re.fullmatch(r"[a-z_]+", header) or header.startswith((module, "Eigen/", "fmt/", *MAY_USE[module])):
            return True
        return file_name == "platform.cpp" and not header.startswith(("Q", "vtk"))

    return [header for header in re.findall(r'#include [<"](.+)[>"]', text) if not allowed(header)]


class Boundaries(unittest.TestCase):
    def test_no_module_reaches_past_its_boundary(self):
        for module in MAY_USE:
            files = [*(PROJECT / module).rglob("*.h"), *(PROJECT / module).rglob("*.cpp")]
            self.assertTrue(files, module)
            for file in files:
                if any(other != module and other.startswith(module) and file.is_relative_to(PROJECT / other)
                       for other in MAY_USE):
                    continue
                self.assertEqual(trespasses(module, file.name, file.read_text()), [], file)

    def test_a_trespass_is_seen(self):
        text = '#include <vector>\n#include <unistd.h>\n#include "scene/curve.h"\n#include "ik/limb.h"\n'
        self.assertEqual(trespasses("grammar/", "x.cpp", text), ["unistd.h", "ik/limb.h"])


if __name__ == "__main__":
    unittest.main()
