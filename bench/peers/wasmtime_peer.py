"""`wasmtime_peer.py MODULE EXPORT NUMBER`: one call on Wasmtime with fuel on. See `../peers.cpp`."""

import sys
import time
from functools import partial

import wasmtime


class Message:
    """A canister's argument and reply."""

    def __init__(self, number: int) -> None:
        self.argument = b"DIDL\0\x01\x79" + number.to_bytes(4, "little")
        self.reply = b""

    def serve(self, name: str | None, caller: wasmtime.Caller, *args: int) -> int | None:
        memory = caller["memory"]
        assert isinstance(memory, wasmtime.Memory)
        if name == "msg_arg_data_size":
            return len(self.argument)
        if name == "msg_arg_data_copy":
            memory.write(caller, bytearray(self.argument), args[0])
        elif name == "msg_reply_data_append":
            self.reply += memory.read(caller, args[0], args[0] + args[1])
        elif args:
            return args[0]
        return None


def main(file: str, export: str, number: int) -> None:
    config = wasmtime.Config()
    config.consume_fuel = True
    store = wasmtime.Store(wasmtime.Engine(config))
    store.set_fuel(2**62)
    module = wasmtime.Module.from_file(store.engine, file)
    message = Message(number)
    imports = [
        wasmtime.Func(store, each.type, partial(message.serve, each.name), access_caller=True)
        for each in module.imports
        if isinstance(each.type, wasmtime.FuncType)
    ]
    function = wasmtime.Instance(store, module, imports).exports(store)[export]
    assert isinstance(function, wasmtime.Func)

    start = time.perf_counter()
    if export.startswith("canister_"):
        function(store)
    else:
        message.reply = function(store, number << 32 | 4).to_bytes(8, "little", signed=True)
    print(time.perf_counter() - start, message.reply.hex())


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
