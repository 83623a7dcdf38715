//! A waPC host that counts instructions and memory, which Kubewarden's own host does not expose.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow};
use capi_cases::{Case, Cluster, Response};
use serde_json::Value;
use wasi_common::WasiCtx;
use wasmtime_provider::wasmtime::{self, Caller, Config, Engine, Extern, InstancePre, Linker, Module, Store};

use crate::module;

const OPERATION: &[u8] = b"validate";

/// What one request has cost.
pub struct Measure {
    /// Wasmtime's fuel.
    pub instructions: u64,
    /// For a new instance and one call.
    pub milliseconds: f64,
    /// Linear memory never shrinks, so its final size is its peak.
    pub memory_bytes: usize,
    /// The answer.
    pub response: Response,
}

struct State {
    wasi: WasiCtx,
    payload: Vec<u8>,
    grants: Value,
    cluster: Cluster,
    response: Vec<u8>,
    host_answer: Vec<u8>,
}

/// A module that is compiled to count its instructions.
pub struct Metered {
    instance: InstancePre<State>,
    grants: Value,
}

impl Metered {
    /// Compiles the module in a file.
    pub fn load(file: &Path) -> Result<Self> {
        Self::compile(file).map_err(|error| anyhow!("{}: {error:#}", file.display()))
    }

    /// Validates a payload in a new instance, with look-ups answered from the case's cluster.
    pub fn run(&self, case: &Case, payload: &[u8]) -> Result<Measure> {
        self.call(case, payload).map_err(|error| anyhow!("{error:#}"))
    }

    fn compile(file: &Path) -> wasmtime::Result<Self> {
        let bytes = std::fs::read(file)?;
        let engine = Engine::new(Config::new().consume_fuel(true))?;
        let grants = capi_catalog::module_metadata(&bytes).unwrap_or_default()["contextAwareResources"].clone();
        Ok(Self { instance: linker(&engine)?.instantiate_pre(&Module::new(&engine, bytes)?)?, grants })
    }

    fn call(&self, case: &Case, payload: &[u8]) -> wasmtime::Result<Measure> {
        let state = State {
            wasi: wasi_common::sync::WasiCtxBuilder::new().build(),
            payload: payload.into(),
            grants: self.grants.clone(),
            cluster: case.cluster.clone(),
            response: Vec::new(),
            host_answer: Vec::new(),
        };
        let start = Instant::now();
        let mut store = Store::new(self.instance.module().engine(), state);
        store.set_fuel(u64::MAX)?;
        let instance = self.instance.instantiate(&mut store)?;
        instance.get_typed_func::<(), ()>(&mut store, "wapc_init")?.call(&mut store, ())?;
        let call = instance.get_typed_func::<(u32, u32), u32>(&mut store, "__guest_call")?;
        wasmtime::ensure!(
            call.call(&mut store, (OPERATION.len().try_into()?, payload.len().try_into()?))? == 1,
            "the module failed"
        );
        Ok(Measure {
            milliseconds: start.elapsed().as_secs_f64() * 1000.0,
            instructions: u64::MAX - store.get_fuel()?,
            memory_bytes: instance.get_memory(&mut store, "memory").map_or(0, |memory| memory.data_size(&store)),
            response: serde_json::from_slice(&store.data().response)?,
        })
    }
}

fn memory<'c>(caller: &'c mut Caller<'_, State>) -> wasmtime::Result<(&'c mut [u8], &'c mut State)> {
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    Ok(memory.ok_or_else(|| wasmtime::Error::msg("the module has no memory"))?.data_and_store_mut(caller))
}

fn span(memory: &mut [u8], at: u32, length: usize) -> &mut [u8] {
    &mut memory[at as usize..][..length]
}

fn linker(engine: &Engine) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    wasi_common::sync::add_to_linker(&mut linker, |state: &mut State| &mut state.wasi)?;
    linker.func_wrap("wapc", "__console_log", |_: u32, _: u32| ())?;
    linker.func_wrap("wapc", "__guest_request", |mut caller: Caller<'_, State>, operation: u32, payload: u32| {
        memory(&mut caller).map(|(memory, state)| {
            span(memory, operation, OPERATION.len()).copy_from_slice(OPERATION);
            span(memory, payload, state.payload.len()).copy_from_slice(&state.payload);
        })
    })?;
    for name in ["__guest_response", "__guest_error"] {
        linker.func_wrap("wapc", name, |mut caller: Caller<'_, State>, at: u32, length: u32| {
            memory(&mut caller).map(|(memory, state)| state.response = span(memory, at, length as usize).to_vec())
        })?;
    }
    let host_call = |mut caller: Caller<'_, State>,
                     _: u32,
                     _: u32,
                     _: u32,
                     _: u32,
                     name: u32,
                     name_length: u32,
                     at: u32,
                     length: u32| {
        let (memory, state) = memory(&mut caller)?;
        let is_list = span(memory, name, name_length as usize) == b"list_resources_all";
        let call = if is_list { module::list_resources } else { module::get_resource };
        let answer = call(&state.grants, &state.cluster, span(memory, at, length as usize));
        let succeeded = u32::from(answer.is_ok());
        state.host_answer = answer.unwrap_or_else(|error| error.to_string().into_bytes());
        wasmtime::Result::Ok(succeeded)
    };
    linker.func_wrap("wapc", "__host_call", host_call)?;
    for name in ["__host_response", "__host_error"] {
        linker.func_wrap("wapc", &format!("{name}_len"), |caller: Caller<'_, State>| {
            caller.data().host_answer.len() as u32
        })?;
        linker.func_wrap("wapc", name, |mut caller: Caller<'_, State>, at: u32| {
            memory(&mut caller)
                .map(|(memory, state)| span(memory, at, state.host_answer.len()).copy_from_slice(&state.host_answer))
        })?;
    }
    Ok(linker)
}
