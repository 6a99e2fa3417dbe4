//! A service's types, from a `.did` file or a module's metadata.

use super::{boundary::ffi::CandidSlot, tokens::check_nesting, values};
use crate::guard::{guarded, Result};
use candid::{
    pretty::candid::pp_args,
    types::{Type, TypeInner},
    TypeEnv,
};
use candid_parser::{
    check_file, check_prog,
    syntax::{Dec, IDLInitArgs, IDLProg},
    typing::check_init_args,
};
use std::path::Path;

#[derive(Default)]
pub struct CandidInterface {
    env: TypeEnv,
    service: Option<Type>,
    /// Metadata often leaves these out, so none does not mean that there are none.
    init: Option<Vec<Type>>,
}

pub fn candid_from_text(service: &str, init: &str) -> Result<Box<CandidInterface>> {
    guarded(|| {
        check_nesting(service)?;
        check_nesting(init)?;
        let mut env = TypeEnv::new();
        let actor = check_prog(&mut env, &service.parse()?)?;
        let mut interface = CandidInterface::new(env, actor)?;
        if interface.init.is_none() && !init.trim().is_empty() {
            let mut env = TypeEnv::new();
            let init: IDLInitArgs = init.parse()?;
            interface.init = Some(check_init_args(&mut env, &interface.env, &init)?);
            interface.env = env;
        }
        Ok(interface)
    })
}

pub fn candid_from_file(path: &str, text: &str) -> Result<Box<CandidInterface>> {
    guarded(|| {
        check_nesting(text)?;
        let program: IDLProg = text.parse()?;
        // The crate follows imports only from a file that it reads itself, as plain UTF-8.
        let (env, actor) = if program.decs.iter().all(|dec| matches!(dec, Dec::TypD(_))) {
            let mut env = TypeEnv::new();
            let actor = check_prog(&mut env, &program)?;
            (env, actor)
        } else {
            let (env, actor, _) = check_file(Path::new(path))?;
            (env, actor)
        };
        if actor.is_none() {
            return Err("it declares no service; generate it again".into());
        }
        CandidInterface::new(env, actor)
    })
}

impl CandidInterface {
    fn new(env: TypeEnv, actor: Option<Type>) -> Result<Box<Self>> {
        let actor = actor.map(|actor| env.trace_type(&actor)).transpose()?;
        let (service, init) = match actor.as_deref() {
            Some(TypeInner::Class(init, service)) => (Some(service.clone()), Some(init.clone())),
            _ => (actor, None),
        };
        Ok(Box::new(Self { env, service, init }))
    }

    fn types<'a>(&'a self, slot: CandidSlot, method: &'a str) -> Option<&'a [Type]> {
        let function = || self.env.get_method(self.service.as_ref()?, method).ok();
        match slot {
            CandidSlot::Init => self.init.as_deref(),
            CandidSlot::Arguments => Some(&function()?.args),
            _ => Some(&function()?.rets),
        }
    }

    pub fn type_text(&self, slot: CandidSlot, method: &str) -> String {
        let text = |types| pp_args(types).pretty(values::ONE_LINE).to_string();
        guarded(|| Ok(self.types(slot, method).map(text).unwrap_or_default())).unwrap_or_default()
    }

    pub fn encode(&self, slot: CandidSlot, method: &str, text: &str) -> Result<Vec<u8>> {
        guarded(|| values::encode(text, &self.env, self.types(slot, method)))
    }

    pub fn decode(&self, slot: CandidSlot, method: &str, bytes: &[u8]) -> Result<Vec<String>> {
        guarded(|| values::decode(bytes, &self.env, self.types(slot, method)))
    }

    pub fn decode_json(&self, slot: CandidSlot, method: &str, bytes: &[u8]) -> Result<String> {
        let types = self.types(slot, method).ok_or("the types are not known")?;
        guarded(|| values::decode_json(bytes, &self.env, types))
    }
}
