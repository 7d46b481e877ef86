//! Writes the JavaScript bindings of the engine. As part of the workspace, the generator always has the version of
//! wasm-bindgen that the engine was built with, and nobody has to install it.

use std::path::Path;

fn main() -> anyhow::Result<()> {
    let target = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(target.join("wasm32-unknown-unknown/release/permlog_web.wasm"))
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(true)
        .generate(target.join("bindings"))
}
