//! Data as text that survives a chat program: `SCHEME:GAME/VERSION/LENGTH/DATA`, alone or as the
//! fragment of an address.
//!
//! The data is in postcard's format, deflated, in URL-safe Base64, followed by a checksum. The
//! checksum is hexadecimal, because chat programs drop a final `-` or `_`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use coinop_assets::{File, Result, Text};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

const MAX_DATA_CHARS: usize = 100_000;
const MAX_INFLATED_BYTES: usize = 2 << 20;
/// The scheme must come within this many bytes of the start, which leaves room for a site's address.
pub(super) const MAX_HEAD_BYTES: usize = 2048;
const CHECKSUM_CHARS: usize = 6;
const BEST_COMPRESSION: u8 = 10;

const CUT_OFF: &str = "it is cut off; copy the whole link again";
const DAMAGED: &str = "it is damaged, or a part is missing; copy the whole link again";

/// One kind of link.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// What the text starts with, including the colon.
    pub scheme: &'static str,
    /// The version of the data's format.
    pub version: u32,
}

impl Envelope {
    /// The game's name, if a file starts with a link of this kind, even a broken one.
    pub fn game_of(self, file: &File) -> Option<String> {
        let head = self.body(&file.bytes()[..file.bytes().len().min(MAX_HEAD_BYTES)])?;
        head.split('/').next().map(Into::into)
    }

    /// Reads the game's name and the data. Line breaks and any text after the link are ignored.
    /// `description` says in an error what the file should have been.
    pub fn read<T: DeserializeOwned>(self, file: &File, description: &str) -> Result<(String, T)> {
        // Each character may be two bytes, and wrapped lines add more.
        let bytes = &file.bytes()[..file.bytes().len().min(4 * MAX_DATA_CHARS)];
        let body =
            self.body(bytes).ok_or_else(|| file.error(format!("it is not {description}")))?;
        let (game, bytes) = self.parse(&body).map_err(|cause| file.error(cause))?;
        Ok((game.into(), postcard::from_bytes(&bytes).map_err(|_| file.error(DAMAGED))?))
    }

    /// Returns an address on `site`, or a code if `site` is empty. It is `None` if it is too long.
    pub fn write(self, game: &str, data: &impl Serialize, site: &str) -> Option<String> {
        let bytes = postcard::to_allocvec(data).ok()?;
        let mut data = URL_SAFE_NO_PAD.encode(compress_to_vec(&bytes, BEST_COMPRESSION));
        data += &checksum(data.as_bytes());
        if bytes.len() > MAX_INFLATED_BYTES || data.len() > MAX_DATA_CHARS {
            return None;
        }
        let Self { scheme, version } = self;
        let code = format!("{scheme}{}/{version}/{}/{data}", link_name(game), data.len());
        Some(match site.split('#').next().unwrap_or_default() {
            "" => code,
            address => format!("{address}#{code}"),
        })
    }

    fn parse(self, body: &str) -> Result<(&str, Vec<u8>), String> {
        let mut fields = body.splitn(4, '/');
        let [game, version, length, data] = [(); 4].map(|()| fields.next());
        let version: u32 =
            version.filter(|_| length.is_some()).ok_or(CUT_OFF)?.parse().or(Err(DAMAGED))?;
        if version != self.version {
            return Err(format!(
                "it has format version {version}, and this program reads version {}",
                self.version
            ));
        }
        let data = data.ok_or(CUT_OFF)?;
        let length: usize = length.unwrap_or_default().parse().or(Err(DAMAGED))?;
        if length > MAX_DATA_CHARS {
            return Err(format!("a link holds at most {MAX_DATA_CHARS} characters"));
        }
        let data = data.as_bytes().get(..length).ok_or(CUT_OFF)?;
        let (encoded, sum) = data.split_at(length.saturating_sub(CHECKSUM_CHARS));
        if checksum(encoded).as_bytes() != sum {
            return Err(DAMAGED.into());
        }
        let deflated = URL_SAFE_NO_PAD.decode(encoded).or(Err(DAMAGED))?;
        let bytes = decompress_to_vec_with_limit(&deflated, MAX_INFLATED_BYTES).or(Err(DAMAGED))?;
        Ok((game.unwrap_or_default(), bytes))
    }

    /// The text after the scheme, without white space.
    fn body(self, bytes: &[u8]) -> Option<String> {
        let text = Text::decode("", bytes).without_invisible();
        let text =
            text.as_str().trim_start_matches(|c: char| c.is_whitespace() || "<\"'“`".contains(c));
        let code = match text.split_once('#') {
            Some((address, code)) if is_web_address(address) => code,
            _ => text,
        };
        // Some programs escape the punctuation of a fragment.
        let code = code.replace("%3A", ":").replace("%2F", "/");
        let body = strip_scheme(code.trim_end(), self.scheme)?;
        // A level file may start with a note such as `Coinop: my levels`.
        let game = body.split('/').next()?;
        (game == link_name(game)).then(|| body.replace(char::is_whitespace, ""))
    }
}

fn checksum(encoded: &[u8]) -> String {
    format!("{:016x}", xxh3_64(encoded))[..CHECKSUM_CHARS].into()
}

/// A game's name, in the characters that a link may have.
pub fn link_name(game: &str) -> String {
    game.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

pub(super) fn is_web_address(text: &str) -> bool {
    ["https://", "http://"].into_iter().any(|scheme| strip_scheme(text, scheme).is_some())
}

/// A phone may put the first letter in capitals.
fn strip_scheme<'a>(text: &'a str, scheme: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(scheme.len())?;
    start.eq_ignore_ascii_case(scheme).then_some(rest)
}
