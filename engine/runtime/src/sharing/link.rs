//! The text of a link: `coinop:GAME/VERSION/LENGTH/DATA`, alone or as the fragment of an address.
//!
//! The data is the draft and the proof in postcard's format, deflated, in URL-safe Base64, followed
//! by a checksum. The checksum is hexadecimal, because chat programs drop a final `-` or `_`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use coinop_assets::{Error, File, Result, Text};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use xxhash_rust::xxh3::xxh3_64;

use super::Proof;
use crate::editing::Draft;

const SCHEME: &str = "coinop:";
const FORMAT_VERSION: u32 = 1;
const MAX_DATA_CHARS: usize = 100_000;
const MAX_INFLATED_BYTES: usize = 2 << 20;
/// The scheme must come within this many bytes of the start, which leaves room for a site's address.
const MAX_HEAD_BYTES: usize = 2048;
const CHECKSUM_CHARS: usize = 6;
const BEST_COMPRESSION: u8 = 10;

const CUT_OFF: &str = "it is cut off; copy the whole link again";
const DAMAGED: &str = "it is damaged, or a part is missing; copy the whole link again";

/// A shared level.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The game's name, in the characters that a link may have.
    pub game: String,
    /// The level.
    pub level: Draft,
    /// The author's win. Only playing it shows whether it is one.
    pub proof: Option<Proof>,
}

impl Link {
    pub(super) fn new(game: &str, level: &Draft, proof: Option<Proof>) -> Self {
        let mut level = level.clone();
        for object in &mut level.objects {
            object.id.clear();
        }
        Self { game: link_name(game), level, proof }
    }

    /// A file that holds a link's text. Messages call it "the link".
    pub fn to_file(text: &str) -> File {
        File::from_bytes("the link", text)
    }

    /// Whether a file starts with a link, even a broken one.
    pub fn recognises(file: &File) -> bool {
        head(file).is_some()
    }

    /// Whether a file starts with a link to a level of the game with this id.
    pub fn is_for(file: &File, game: &str) -> bool {
        head(file).is_some_and(|head| head.split('/').next() == Some(&link_name(game)))
    }

    /// Reads a link. Line breaks in it and any text after it are ignored.
    pub fn read(file: &File) -> Result<Self> {
        // Each character may be two bytes, and wrapped lines add more.
        let bytes = &file.bytes()[..file.bytes().len().min(4 * MAX_DATA_CHARS)];
        let body = body(bytes).ok_or_else(|| file.error("it is not a link to a level"))?;
        Self::parse(&body).map_err(|cause| file.error(cause))
    }

    fn parse(body: &str) -> Result<Self, String> {
        let mut fields = body.splitn(4, '/');
        let [game, version, length, data] = [(); 4].map(|()| fields.next());
        let version: u32 =
            version.filter(|_| length.is_some()).ok_or(CUT_OFF)?.parse().or(Err(DAMAGED))?;
        if version != FORMAT_VERSION {
            return Err(format!(
                "it has format version {version}, and this program reads version {FORMAT_VERSION}"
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
        let (level, proof) = postcard::from_bytes(&bytes).or(Err(DAMAGED))?;
        Ok(Self { game: game.unwrap_or_default().into(), level, proof })
    }

    /// The link as text: an address on `site`, or a code if `site` is empty.
    pub fn to_text(&self, site: &str) -> Result<String> {
        let bytes = postcard::to_allocvec(&(&self.level, &self.proof)).map_err(Error::new)?;
        let mut data = URL_SAFE_NO_PAD.encode(compress_to_vec(&bytes, BEST_COMPRESSION));
        data += &checksum(data.as_bytes());
        if bytes.len() > MAX_INFLATED_BYTES || data.len() > MAX_DATA_CHARS {
            return Err(Error::new("This level is too large for a link"));
        }
        let code = format!("{SCHEME}{}/{FORMAT_VERSION}/{}/{data}", self.game, data.len());
        Ok(match site.split('#').next().unwrap_or_default() {
            "" => code,
            address => format!("{address}#{code}"),
        })
    }

    /// Checks the address of a site that links are to open.
    pub fn check_site(site: &str) -> Result<(), &'static str> {
        let is_valid = is_web_address(site)
            && site.len() < MAX_HEAD_BYTES / 4
            && !site.contains(|c: char| c.is_whitespace() || c.is_control());
        (site.is_empty() || is_valid)
            .then_some(())
            .ok_or("write an address that starts with https://")
    }
}

fn checksum(encoded: &[u8]) -> String {
    format!("{:016x}", xxh3_64(encoded))[..CHECKSUM_CHARS].into()
}

fn link_name(game: &str) -> String {
    game.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

fn is_web_address(text: &str) -> bool {
    ["https://", "http://"].into_iter().any(|scheme| strip_scheme(text, scheme).is_some())
}

/// A phone may put the first letter in capitals.
fn strip_scheme<'a>(text: &'a str, scheme: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(scheme.len())?;
    start.eq_ignore_ascii_case(scheme).then_some(rest)
}

fn head(file: &File) -> Option<String> {
    body(&file.bytes()[..file.bytes().len().min(MAX_HEAD_BYTES)])
}

/// The text after the scheme, without white space.
fn body(bytes: &[u8]) -> Option<String> {
    let text = Text::decode("", bytes).without_invisible();
    let text =
        text.as_str().trim_start_matches(|c: char| c.is_whitespace() || "<\"'“`".contains(c));
    let code = match text.split_once('#') {
        Some((address, code)) if is_web_address(address) => code,
        _ => text,
    };
    // Some programs escape the punctuation of a fragment.
    let code = code.replace("%3A", ":").replace("%2F", "/");
    let body = strip_scheme(code.trim_end(), SCHEME)?;
    // A level file may start with a note such as `Coinop: my levels`.
    let game = body.split('/').next()?;
    (game == link_name(game)).then(|| body.replace(char::is_whitespace, ""))
}
