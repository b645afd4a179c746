//! Keeps the command quick to start.
//!
//! The font and picture libraries bring thousands of pointers in constant tables. In a
//! position-independent program the loader must patch each one, at every start of every command.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_static = setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("TARGET") == "x86_64-unknown-linux-gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
