"""The patterns that `scripts/lint shell` refuses, since macOS's Bash 3.2 and tools lack them."""

import subprocess
import unittest
from pathlib import Path

PATTERNS = Path(__file__).parents[2] / "scripts" / "unportable.txt"


def is_refused(line: str) -> bool:
    command = ["grep", "-qEf", str(PATTERNS)]
    return subprocess.run(command, input=line, text=True, check=False).returncode == 0


class Portable(unittest.TestCase):
    def test_bash_4_and_gnu_tools_are_refused(self) -> None:
        for line in [
            "declare -A file_of",
            "mapfile -t lines <file",
            'echo "${name,,}"',
            "make |& tee log",
            "  flock 9",
            "find . -print0 | xargs -0 sha256sum",
            "sed -i s/a/b/ file",
            "sort --check=quiet --version-sort",
            "find . -printf '%s'",
            "rsync --recursive --relative a b",
        ]:
            with self.subTest(line):
                self.assertTrue(is_refused(line))

    def test_their_portable_forms_pass(self) -> None:
        for line in ["local -a list", 'echo "${name:-a,b}"', "shasum -a 256", "sort -c -t ."]:
            with self.subTest(line):
                self.assertFalse(is_refused(line))
