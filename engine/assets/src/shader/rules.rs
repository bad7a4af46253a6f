//! What is valid WGSL but has no place in a game's shader.

use super::tokens::Role;
use super::{SIGNATURE, Written};
use crate::Result;

/// The compiler recurses once for each operator in a chain, and for each `else`.
const MOST_IN_A_CHAIN: usize = 256;

/// Types and functions that have nothing to become in GLSL ES 3.00.
const NOT_IN_WEBGL2: &str = "f16 f64 i64 u64 atomic ldexp quantizeToF16 \
    countOneBits countTrailingZeros firstLeadingBit firstTrailingBit \
    extractBits insertBits reverseBits dot4I8Packed dot4U8Packed \
    pack4x8snorm pack4x8unorm pack2x16float unpack2x16float unpack4xI8 unpack4xU8 \
    storageBarrier textureBarrier workgroupBarrier";

pub(super) fn check(written: &Written<'_>) -> Result<()> {
    let lacking: Vec<_> =
        NOT_IN_WEBGL2.split(' ').filter(|name| written.declaration(name).is_none()).collect();
    let (mut operators, mut branches) = (0, 0);
    for (index, token) in written.tokens.iter().enumerate() {
        let next = |ahead: usize| written.tokens.get(index + ahead).map_or("", |next| next.text);
        match token.text {
            ";" => operators = 0,
            "fn" => branches = 0,
            "else" => branches += 1,
            // A list of negative or fractional numbers is no chain.
            "-" if index > 0 && matches!(written.tokens[index - 1].text, "," | "(") => {}
            "." if next(1).starts_with(|c: char| !c.is_alphabetic()) => {}
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "." | "[" => operators += 1,
            _ => {}
        }
        let cause = match (token.text, next(1), next(2)) {
            _ if operators > MOST_IN_A_CHAIN => {
                format!("a statement may have at most {MOST_IN_A_CHAIN} operators")
            }
            _ if branches > MOST_IN_A_CHAIN => {
                format!("a function may have at most {MOST_IN_A_CHAIN} `else` branches")
            }
            ("@", stage @ ("vertex" | "fragment" | "compute"), _) => {
                format!("`@{stage}` is the engine's to write; a shader needs only `{SIGNATURE}`")
            }
            ("@", "group" | "binding", _) | ("var", "<", "uniform") | ("override", ..) => {
                "a shader cannot declare inputs; put values in `struct Params`, \
                 and read the image with `picture(uv)`"
                    .into()
            }
            ("var", "<", space @ ("storage" | "workgroup" | "immediate")) => {
                format!("WebGL2 has no `{space}` variables")
            }
            ("array", "<", "array") => "WebGL2 has no arrays of arrays".into(),
            (name, ..) if token.role != Role::Member && lacking.contains(&name) => {
                format!("WebGL2 has no `{name}`")
            }
            (name @ ("Pixel" | "picture" | "params"), ..) if token.role == Role::Declared => {
                format!("the engine declares `{name}` already")
            }
            _ => continue,
        };
        return Err(written.error(token.at, cause));
    }
    Ok(())
}
