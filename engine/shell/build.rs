//! Embedding notices a changed file by itself, but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=template");
}
