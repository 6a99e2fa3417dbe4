"""What scripts/setup asks of Homebrew, with stand-ins for the programs that it runs."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SETUP = Path(__file__).parents[2] / "scripts" / "setup"


def set_up_a_mac(purpose: str, installed: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as cache:
        programs = Path(cache, "bin")
        programs.mkdir()
        Path(cache, "liballoc.rlib").touch()
        for name, body in {
            "uname": "echo Darwin",
            "brew": f'case $1 in list) printf "%s\\n" {installed} ;; *) echo "brew $*" ;; esac',
            "rustc": f'case $1 in --version) echo rustc 1.100.0 ;; *) echo "{cache}" ;; esac',
            # A fault in the script must not install anything.
            "rustup": "exit 1",
            "micromamba": "exit 1",
            "apt-get": "exit 1",
        }.items():
            (programs / name).write_text(f"#!/bin/sh\n{body}\n")
            (programs / name).chmod(0o755)
        environment = {**os.environ, "COSTPROF_CACHE": cache}
        return subprocess.run(
            [SETUP, purpose], env=environment, capture_output=True, text=True, check=False
        )


class Homebrew(unittest.TestCase):
    def test_only_what_is_missing_is_installed(self) -> None:
        done = set_up_a_mac("build", installed="cmake fmt ninja-extra")
        self.assertEqual(done.returncode, 0, done.stderr)
        words = done.stdout.splitlines()[-1].split()
        self.assertEqual(words[:2], ["brew", "install"])
        self.assertEqual(
            {"cmake", "fmt", "ninja", "yaml-cpp", "-"}.intersection(words), {"ninja", "yaml-cpp"}
        )

    def test_a_purpose_that_needs_debian_is_refused_before_any_install(self) -> None:
        done = set_up_a_mac("fuzz", installed="")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("run it on Debian", done.stderr)
