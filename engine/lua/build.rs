//! Rebuilds when `template` changes. Cargo notices an edit to an embedded file, but not a new file.

fn main() {
    println!("cargo::rerun-if-changed=template");
}
