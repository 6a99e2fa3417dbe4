import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts/check_layers.py"
LAYERED = {
    "low/CMakeLists.txt": "costprof_library(low HOT)",
    "mid/CMakeLists.txt": "costprof_library(mid USES costprof_low\n costprof_hosts)",
    "top/CMakeLists.txt": "costprof_library(top USES costprof_mid)",
    "top/inner/a.cpp": '#include "low/a.hpp"\n#include "bridge/hosts.hpp"\n',
}


def check(changes):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (LAYERED | changes).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        return subprocess.run(
            [sys.executable, SCRIPT, folder], capture_output=True, text=True, check=False
        )


class Layers(unittest.TestCase):
    def test_a_library_may_include_what_it_uses_indirectly(self):
        checked = check({})
        self.assertEqual((checked.returncode, checked.stderr), (0, ""))

    def test_each_fault_is_named(self):
        for changes, words in [
            ({"low/a.hpp": '#include "top/a.hpp"'}, "top/a.hpp, which low may not use"),
            ({"low/a.hpp": '#include "low/../top/a.hpp"'}, "which low may not use"),
            ({"low/a.hpp": '#include "bridge/shim.hpp"'}, "which low may not use"),
            ({"low/CMakeLists.txt": "costprof_library(low USES costprof_top)"}, "use each other"),
            ({"loose.cpp": ""}, "loose.cpp is in no library's folder"),
        ]:
            with self.subTest(words):
                checked = check(changes)
                self.assertEqual(checked.returncode, 1)
                self.assertIn(words, checked.stderr)
