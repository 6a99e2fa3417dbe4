"""Our engine's time, with profiling on, over that of `wasmi` and Wasmtime with fuel on.

usage: compare.py ENGINE_PEER WASMI_PEER EXAMPLES_DIR

Each side runs the same call against stub host functions, and all must give the same answer. The
sides take turns, and each keeps its least CPU time. An interpreter is charged for its whole
process; Wasmtime only for the call, without compiling.
"""

import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import Callable, NamedTuple

import wasmtime

ROUNDS = 7


class Work(NamedTuple):
    module: str
    export: str
    number: int


class Run(NamedTuple):
    seconds: float
    answer: str


WORK = [
    Work("compute.wasm", "arithmetic", 20_000_000),
    Work("compute.wasm", "sort", 4096),
    Work("compute.wasm", "fibonacci", 34),
    Work("canisters/workload.wasm", "canister_update explore", 22),
    Work("canisters/workload.wasm", "canister_update sort", 500_000),
    Work("canisters/workload.wasm", "canister_update mandelbrot", 500),
    Work("canisters/workload.wasm", "canister_update index", 100_000),
]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_program(program: str, module: Path, work: Work) -> Run:
    before = children_seconds()
    answer = subprocess.check_output([program, module, work.export, str(work.number)], text=True)
    return Run(children_seconds() - before, answer)


class Wasmtime:
    def __init__(self, module: Path) -> None:
        config = wasmtime.Config()
        config.consume_fuel = True
        self.engine = wasmtime.Engine(config)
        self.module = wasmtime.Module.from_file(self.engine, module)
        self.argument = b""
        self.reply = b""

    def serve(self, name: str, caller: wasmtime.Caller, *args: int) -> int | None:
        if name == "msg_arg_data_size":
            return len(self.argument)
        if name == "msg_arg_data_copy":
            caller["memory"].write(caller, self.argument, args[0])
        elif name == "msg_reply_data_append":
            self.reply += caller["memory"].read(caller, args[0], args[0] + args[1])
        elif args:
            return args[0]
        return None

    def run(self, work: Work) -> Run:
        store = wasmtime.Store(self.engine)
        store.set_fuel(2**62)
        imports = [
            wasmtime.Func(store, each.type, partial(self.serve, each.name), access_caller=True)
            for each in self.module.imports
        ]
        function = wasmtime.Instance(store, self.module, imports).exports(store)[work.export]
        self.argument, self.reply = b"DIDL\0\x01\x79" + work.number.to_bytes(4, "little"), b""
        before = time.process_time()
        if work.export.startswith("canister_"):
            function(store)
        else:
            self.reply = function(store, work.number << 32 | 4).to_bytes(8, "little", signed=True)
        return Run(time.process_time() - before, self.reply.hex())


def least_seconds(sides: list[Callable[[Work], Run]], work: Work) -> list[float]:
    rounds = [[side(work) for side in sides] for _ in range(ROUNDS)]
    answers = {run.answer for runs in rounds for run in runs}
    if len(answers) != 1:
        sys.exit(f"the answers to {work.export} differ: {sorted(answers)}")
    return [min(run.seconds for run in runs) for runs in zip(*rounds)]


def main(engine_peer: str, wasmi_peer: str, examples: str) -> None:
    print(f"{'engine alone':36}{'ours':>9}{'/ wasmi':>10}{'/ Wasmtime':>12}")
    for work in WORK:
        module = Path(examples, work.module)
        programs = [partial(run_program, program, module) for program in (engine_peer, wasmi_peer)]
        ours, wasmi, compiled = least_seconds([*programs, Wasmtime(module).run], work)
        title = f"{module.stem} {work.export.split()[-1]}({work.number})"
        print(f"{title:36}{ours * 1000:6.0f} ms{ours / wasmi:10.2f}{ours / compiled:12.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
