"""Each module includes only what docs/architecture.md says that it may, and no code asks which action it has."""

import graphlib
import re
import unittest

from programs import PROJECT

CORE = ["scene/", "ik/", "grammar/", "motionlib/", "planner/", "director/"]
MAY_USE = {
    "scene/": ["nlohmann/", "unsupported/Eigen/", "unicode/", "xxhash.h"],
    "ik/": [],
    "grammar/": ["scene/"],
    "grammar/screenplay/": ["scene/", "grammar/", "pugixml.hpp"],
    "motionlib/": ["scene/", "ik/", "meshoptimizer.h"],
    "motionlib/formats/": ["scene/", "ik/", "motionlib/", "assimp/", "tiny_gltf.h", "stb/", "cereal/", "nlohmann/",
                           "meshoptimizer.h", "draco/", "webp/"],
    "planner/": ["scene/", "Recast"],
    "director/": [*CORE, "flite/"],
    "director/load/furniture/": [*CORE, "zip.h"],
    "director/export/": [*CORE, "sndfile.h", "nlohmann/"],
    "library/": CORE,
    "app/cli/": [*CORE, "nlohmann/", "CLI/"],
    "app/view/": [*CORE, "vtk", "GL/", "EGL/"],
    "app/lettering/": [*CORE, "Q"],
    "app/render/": [*CORE, "app/cli/", "app/view/", "app/lettering/", "Q"],
    "app/studio/": [*CORE, "app/cli/", "app/view/", "app/lettering/", "Q"],
}


def trespasses(module, file_name, text):
    def allowed(header):
        if re.fullmatch(r"[a-z_]+", header) or header.startswith((module, "Eigen/", "fmt/", *MAY_USE[module])):
            return True
        return file_name == "platform.cpp" and not header.startswith(("Q", "vtk"))

    return [header for header in re.findall(r'#include [<"](.+)[>"]', text) if not allowed(header)]


def sources(*folders):
    return {file.relative_to(PROJECT).as_posix(): file.read_text()
            for folder in folders for file in (PROJECT / folder).rglob("*") if file.suffix in (".h", ".cpp")}


def folder_of(path):
    return "/".join(path.split("/")[:-1][:2])


def uses_among_folders(files):
    uses = {}
    for path, text in files.items():
        used = {folder_of(header) for header in re.findall(r'#include "(.+)"', text)}
        uses.setdefault(folder_of(path), set()).update(used - {folder_of(path)})
    return uses


def circle_in(uses):
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def comparisons_with(names, text):
    name = '"(?:' + "|".join(names) + ')"'
    # A kind of prop may share its name with an action, as "block" does.
    forms = [rf"(?<!kind )[=!]=\s*(?:std::string\w*\()?{name}", rf"{name}(?:s|sv)?\)?\s*[=!]=",
             rf"\b(?:compare|starts_with|ends_with|contains|count|find|is_one_of)\([^;()]*{name}"]
    return re.findall("|".join(forms), re.sub(r"//.*", "", text))


class Stages(unittest.TestCase):
    def test_no_folders_include_each_other_in_a_circle(self):
        self.assertEqual(circle_in(uses_among_folders(sources("director", "motionlib"))), [])

    def test_a_circle_is_seen(self):
        files = {"d/a/x.h": '#include "d/b/y.h"', "d/b/deep/y.cpp": '#include "d/c/z.h"', "d/c/z.h": '#include "d/a/w.h"'}
        self.assertEqual(set(circle_in(uses_among_folders(files))), {"d/a", "d/b", "d/c"})

    def test_each_stage_includes_only_those_that_it_declares_and_has_a_test(self):
        may_use = {}
        for stage, *others in map(str.split, re.findall(r"(?m)^cueline_stage\((.+)\)", (PROJECT / "director/CMakeLists.txt").read_text())):
            may_use[stage] = set(others).union(*(may_use[other] for other in others))
        for folder, used in uses_among_folders(sources("director")).items():
            if stage := folder.partition("/")[2]:
                self.assertLessEqual({each.partition("/")[2] for each in used if each.startswith("director")}, may_use[stage], stage)
                self.assertTrue((PROJECT / f"tests/stages/{stage}_test.cpp").exists(), stage)


class ActionNames(unittest.TestCase):
    def test_only_generators_compare_with_the_name_of_an_action(self):
        names = [file.stem for file in (PROJECT / "motionlib/actions/built_in").glob("*.action")]
        self.assertIn("nod", names)
        for path, text in sources(*CORE, "library", "app").items():
            if not path.startswith(("motionlib/generators/", "motionlib/formats/")):
                # A key of a file may be spelt like an action, as "travel" is.
                self.assertEqual(comparisons_with(names, text.replace("entry.find(", "(")), [], path)

    def test_a_comparison_is_seen(self):
        for text in ('step.action == "nod"', 'name !=\n "nod"', '"nod" == name', 'name.starts_with("nod")', 'library.find("nod")',
                     'std::ranges::count(steps, "nod", &Step::action)'):
            self.assertTrue(comparisons_with(["nod"], text), text)
        self.assertFalse(comparisons_with(["nod"], 'name == "node"  // or == "nod"'))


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
