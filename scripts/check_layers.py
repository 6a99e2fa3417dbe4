"""Checks that each folder of src/ includes only the libraries that it USES, and that no library
uses itself through others. Prints each fault, and exits with 1 if there is any.

    check_layers.py SRC_DIR
"""

import graphlib
import re
import sys
from pathlib import Path

DECLARATION = re.compile(r"costprof_library\((\w+)([^)]*)\)")
LINKS = re.compile(r"add_library\((\w+) .*?target_link_libraries\(\1 ([^)]*)\)", re.DOTALL)
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
# Headers from outside src/, and the libraries that give them.
OUTSIDE = {
    "bridge/allocator.hpp": {"formats_cxx"},
    "bridge/formats.hpp": {"formats_cxx"},
    "bridge/hosts.hpp": {"hosts"},
    "bridge/simulation.hpp": {"simulation"},
    "bridge/shim.hpp": {"hosts", "simulation"},
}


def read_libraries(source: Path) -> tuple[dict[Path, str], dict[str, set[str]]]:
    """Returns the library of each folder, and the libraries that each one names."""
    names: dict[Path, str] = {}
    uses: dict[str, set[str]] = {}
    for lists in sorted(source.rglob("CMakeLists.txt")):
        text = lists.read_text()
        if found := DECLARATION.search(text) or LINKS.search(text):
            names[lists.parent] = found[1]
            uses[found[1]] = set(re.findall(r"\bcostprof_(\w+)", found[2]))
    return names, uses


def library_of(file: Path, names: dict[Path, str]) -> str | None:
    return next((names[folder] for folder in file.parents if folder in names), None)


def find_faults(source: Path) -> list[str]:
    names, uses = read_libraries(source)
    try:
        order = list(graphlib.TopologicalSorter(uses).static_order())
    except graphlib.CycleError as cycle:
        return ["these libraries use each other: " + " <- ".join(cycle.args[1])]
    allowed: dict[str, set[str]] = {}
    for name in order:
        allowed[name] = {name, "support"}.union(*(allowed[used] for used in uses.get(name, ())))

    faults = []
    for file in sorted(source.rglob("*.[ch]pp")):
        own = library_of(file, names)
        if own is None:
            faults.append(f"{file} is in no library's folder")
            continue
        for header in INCLUDE.findall(file.read_text()):
            givers = OUTSIDE.get(header) or {library_of(source / header, names) or ""}
            if ".." in header or not (header.startswith("embedded/") or givers & allowed[own]):
                faults.append(f"{file} includes {header}, which {own} may not use")
    return faults


if __name__ == "__main__":
    all_faults = find_faults(Path(sys.argv[1]))
    for fault in all_faults:
        print(fault, file=sys.stderr)
    sys.exit(1 if all_faults else 0)
