//! Parses a glTF file's JSON, and loads the buffers and images that it refers to.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::schema::{BufferView, Integer, Preamble, Root};
use crate::model::budget::Budget;
use crate::{Error, File, Result, Text};

pub(in crate::model) const GLB_SIGNATURE: &[u8] = b"glTF";

const SUPPORTED_EXTENSIONS: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
const COMPRESSION_EXTENSIONS: [&str; 4] = [
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
];

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Document<'a> {
    pub(super) file: &'a File,
    pub(super) root: Root,
    pub(super) budget: Budget,
    /// `None` is a buffer with no data, which an extension may use as a placeholder.
    pub(super) buffers: Vec<Option<File>>,
}

impl<'a> Document<'a> {
    pub(super) fn read(file: &'a File) -> Result<Self> {
        let is_glb = file.bytes().starts_with(GLB_SIGNATURE);
        let (text, mut binary) = if is_glb { split_glb(file)? } else { (file.text()?, None) };
        parse::<Preamble>(&text)?.check()?;
        let root: Root = parse(&text)?;

        let budget = Budget::new();
        let mut buffers = Vec::new();
        for (number, buffer) in root.buffers.iter().enumerate() {
            let label = format!("buffer {number}");
            let data = match &buffer.uri {
                Some(uri) => Some(read_uri(file, uri, &label)),
                None => binary.take().map(|bytes| Ok(File::from_bytes(file.name(), bytes))),
            };
            let Some(data) = data else {
                budget.files.spend(1)?;
                buffers.push(None);
                continue;
            };
            let data = budget.count_file(data)??;
            let actual = data.bytes().len();
            let expected = buffer.byte_length.0;
            if actual < expected {
                return Err(data.error(format!("cut short: it has {actual} of {expected} bytes")));
            }
            buffers.push(Some(data));
        }
        Ok(Self { file, root, budget, buffers })
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Integer) -> Result<(&[u8], Option<usize>)> {
        let view = look_up(&self.root.buffer_views, index, "buffer view")?;
        Ok((self.bytes_of(view, index)?, view.byte_stride.map(|stride| stride.0)))
    }

    /// `index` names the view in an error.
    pub(super) fn bytes_of(&self, view: &BufferView, index: Integer) -> Result<&[u8]> {
        let buffer = look_up(&self.buffers, view.buffer, "buffer")?.as_ref();
        let buffer =
            buffer.ok_or_else(|| Error::new(format!("buffer {} has no data", view.buffer)))?;
        (buffer.bytes().get(view.byte_offset.unwrap_or_default().0..))
            .and_then(|rest| rest.get(..view.byte_length.0))
            .ok_or_else(|| Error::new(format!("buffer view {index} runs past its buffer's end")))
    }

    pub(super) fn image_file(&self, index: Integer) -> Result<File> {
        let image = look_up(&self.root.images, index, "image")?;
        let label = format!("image {index}");
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => read_uri(self.file, uri, &label),
            (None, Some(view)) => Ok(embedded(self.file, &label, self.view(view)?.0.to_vec())),
            (None, None) => Err(Error::new(format!("{label} has no data"))),
        }
    }
}

impl Preamble {
    fn check(mut self) -> Result<()> {
        let version = self.asset.version;
        if version.split('.').next() != Some("2") {
            return Err(Error::new(format!("this is glTF {version}; export it as glTF 2.0")));
        }
        if let Some(needed) = self.asset.min_version.filter(|needed| needed != "2.0") {
            return Err(Error::new(format!("this needs glTF {needed}; export it as glTF 2.0")));
        }
        self.extensions_required.retain(|name| !is_supported(name));
        if self.extensions_required.is_empty() {
            return Ok(());
        }
        let is_compression = |name: &String| COMPRESSION_EXTENSIONS.contains(&name.as_str());
        let advice = if self.extensions_required.iter().all(is_compression) {
            "turn on coinop's feature `compressed-models`, or export the model with no compression"
        } else if self.extensions_required.iter().all(|name| name.starts_with("EXT_texture_")) {
            "export the model with PNG or JPEG images"
        } else {
            "export the model without"
        };
        let names = self.extensions_required.join(" and ");
        Err(Error::new(format!("{names} cannot be read; {advice}")))
    }
}

pub(super) fn is_supported(extension: &str) -> bool {
    SUPPORTED_EXTENSIONS.contains(&extension)
        || cfg!(feature = "compressed-models") && COMPRESSION_EXTENSIONS.contains(&extension)
}

/// Looks up an index that the file gives, with an error if it is out of range.
pub(super) fn look_up<'a, T>(items: &'a [T], index: Integer, item_name: &str) -> Result<&'a T> {
    items.get(index.0).ok_or_else(|| {
        Error::new(format!("{item_name} {index} is used, but the file has only {}", items.len()))
    })
}

/// The error for a field whose value is not one that glTF defines.
pub(super) fn undefined_value(field: &str) -> Error {
    Error::new(format!("`{field}` has a value that glTF does not define"))
}

fn parse<T: DeserializeOwned>(text: &Text) -> Result<T> {
    let parsed = serde_json::from_str(text.as_str()).or_else(|error| {
        // glTF says that the last of two equal keys counts, which is how a `Value` reads them.
        if !error.to_string().starts_with("duplicate field") {
            return Err(error);
        }
        serde_json::from_value(serde_json::from_str::<Value>(text.as_str())?).map_err(|_| error)
    });
    parsed.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        text.error_at(error.line(), format!("this is not valid glTF: {cause}"))
            .at_column(error.column())
    })
}

/// A GLB file is a 12-byte header, then chunks that each start with a length and a type.
fn split_glb(file: &File) -> Result<(Text, Option<&[u8]>)> {
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(Error::truncated)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    let version = word(file.bytes(), 4)?;
    if version != 2 {
        return Err(file.error(format!("this is GLB version {version}; export it as glTF 2.0")));
    }
    let mut rest = file.bytes().get(12..word(file.bytes(), 8)?).ok_or_else(Error::truncated)?;
    let mut json = None;
    let mut binary = None;
    while let Some((header, body)) = rest.split_at_checked(8) {
        let (chunk, after) =
            body.split_at_checked(word(header, 0)?).ok_or_else(Error::truncated)?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let json = json.ok_or_else(|| file.error("the file has no JSON chunk"))?;
    // Some exporters pad the chunk with zeros instead of spaces.
    let padding = json.iter().rev().take_while(|&&byte| byte == 0).count();
    let json = &json[..json.len() - padding];
    Ok((File::from_bytes(file.name(), json).text()?, binary))
}

fn read_uri(file: &File, uri: &str, label: &str) -> Result<File> {
    let Some(data) = uri.strip_prefix("data:") else {
        // Some exporters do not escape names, so the file may really be called `100%25.png`.
        let unescaped = percent_decode_str(uri).decode_utf8_lossy();
        return file.sibling(&unescaped).or_else(|error| file.sibling(uri).map_err(|_| error));
    };
    let bytes = data.split_once(";base64,").and_then(|(_, text)| BASE64.decode(text).ok());
    let bytes = bytes.ok_or_else(|| Error::new(format!("the data of {label} is not base64")))?;
    Ok(embedded(file, label, bytes))
}

fn embedded(file: &File, label: &str, bytes: Vec<u8>) -> File {
    File::from_bytes(&format!("{} ({label})", file.name()), bytes)
}
