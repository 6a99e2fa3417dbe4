//! `wasmi-peer MODULE EXPORT NUMBER`: one call on `wasmi` with fuel on. See `../peers.cpp`.

use std::{error::Error, time::Instant};
use wasmi::{Caller, Config, Engine, Extern, ExternType, Linker, Module, Store, Val};

/// A canister's argument and reply.
#[derive(Default)]
struct Message {
    argument: Vec<u8>,
    reply: Vec<u8>,
}

fn serve(name: &str, mut caller: Caller<Message>, args: &[Val], results: &mut [Val]) {
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let (memory, message) = memory.expect("no memory").data_and_store_mut(&mut caller);
    let arg = |i: usize| args[i].i32().expect("not an i32") as usize;
    match name {
        "msg_arg_data_size" => results[0] = Val::I32(message.argument.len() as i32),
        "msg_arg_data_copy" => memory[arg(0)..][..arg(2)].copy_from_slice(&message.argument),
        "msg_reply_data_append" => message.reply.extend(&memory[arg(0)..][..arg(1)]),
        _ => results.clone_from_slice(&args[..results.len()]),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().collect();
    let [_, file, export, number] = &words[..] else {
        return Err("usage: wasmi-peer MODULE EXPORT NUMBER".into());
    };
    let number: u32 = number.parse()?;

    let start = Instant::now();
    let engine = Engine::new(Config::default().consume_fuel(true));
    let module = Module::new(&engine, std::fs::read(file)?)?;
    let mut linker = Linker::new(&engine);
    for import in module.imports() {
        let ExternType::Func(ty) = import.ty() else {
            continue;
        };
        let name = import.name().to_owned();
        let host = move |caller: Caller<Message>, args: &[Val], results: &mut [Val]| {
            serve(&name, caller, args, results);
            Ok(())
        };
        linker.func_new(import.module(), import.name(), ty.clone(), host)?;
    }
    let mut store = Store::new(&engine, Message::default());
    store.set_fuel(u64::MAX)?;
    let instance = linker.instantiate_and_start(&mut store, &module)?;

    if export.starts_with("canister_") {
        store.data_mut().argument = [b"DIDL\0\x01\x79", &number.to_le_bytes()[..]].concat();
        let method = instance.get_typed_func::<(), ()>(&store, export)?;
        method.call(&mut store, ())?;
    } else {
        let function = instance.get_typed_func::<u64, u64>(&store, export)?;
        let result = function.call(&mut store, u64::from(number) << 32 | 4)?;
        store.data_mut().reply = result.to_le_bytes().to_vec();
    }
    print!("{} ", start.elapsed().as_secs_f64());
    for byte in &store.data().reply {
        print!("{byte:02x}");
    }
    Ok(())
}
