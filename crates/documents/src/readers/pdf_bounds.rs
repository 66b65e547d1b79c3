//! The PDF library follows references and inflates streams without limit. A stack overflow or a failed allocation
//! cannot be caught, and would end the app, so a document is measured before its text is read.

use std::io::{self, Read};

use flate2::read::DeflateDecoder;
use pdf_extract::content::Content;
use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream};

const MAX_INFLATED_BYTES: u64 = 256 << 20;
/// A stream has a lower limit of its own, because it takes many times its size in memory once it is parsed.
const MAX_STREAM_BYTES: u64 = 32 << 20;
/// We do not decompress LZW to measure it, and assume this worst-case ratio instead.
const LZW_RATIO: u64 = 1400;
const MAX_DEPTH: usize = 32;
/// Drawing a form counts as at least this many bytes, so that a huge number of empty forms also reaches the limit.
const DRAWING_BYTES: u64 = 1 << 10;

/// Drops oversized object streams. This must be a filter during loading, because the loader inflates them itself.
pub fn without_huge_object_streams(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    let is_huge =
        object.as_stream().is_ok_and(|it| it.dict.has_type(b"ObjStm") && inflated_size(it) > MAX_STREAM_BYTES);
    (!is_huge).then(|| (id, object.clone()))
}

/// Empties pictures and attachments, which hold no text, and refuses a document whose other streams are too large.
pub fn bound_streams(document: &mut Document) -> Result<(), String> {
    let mut total = 0;
    for stream in document.objects.values_mut().filter_map(|it| it.as_stream_mut().ok()) {
        let is_picture = stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|it| it == b"Image");
        if is_picture || stream.dict.has_type(b"EmbeddedFile") {
            stream.set_plain_content(vec![]);
        }
        let size = inflated_size(stream);
        total += size;
        if size > MAX_STREAM_BYTES || total > MAX_INFLATED_BYTES {
            return Err("The PDF expands to more than can be read. Split it.".into());
        }
    }
    Ok(())
}

/// Returns a stream's size after decompression. It stops inflating just past the limit.
fn inflated_size(stream: &Stream) -> u64 {
    let filters = stream.filters().unwrap_or_default();
    let inflate = |bytes: &[u8]| {
        // We skip the two bytes of zlib's header, because the library also ignores a header that is wrong.
        let mut inflated = DeflateDecoder::new(bytes.get(2..).unwrap_or_default()).take(MAX_STREAM_BYTES + 1);
        let _ = io::copy(&mut inflated, &mut io::sink());
        MAX_STREAM_BYTES + 1 - inflated.limit()
    };
    let expanding = filters.iter().filter(|it| matches!(**it, b"FlateDecode" | b"LZWDecode")).count();
    match filters[..] {
        _ if expanding == 0 => stream.content.len() as u64,
        [b"FlateDecode"] => inflate(&stream.content),
        [b"ASCII85Decode", b"FlateDecode"] => {
            let outer = Dictionary::from_iter([("Filter", Object::from("ASCII85Decode"))]);
            inflate(&Stream::new(outer, stream.content.clone()).decompressed_content().unwrap_or_default())
        }
        _ => (0..expanding)
            .fold(stream.content.len() as u64, |size, _| size.saturating_mul(LZW_RATIO))
            .min(MAX_STREAM_BYTES + 1),
    }
}

/// Returns whether the page can be read in bounded time: its parents and the forms that it draws must not loop or be
/// too large.
pub fn is_page_bounded(document: &Document, id: ObjectId) -> bool {
    let lineage = std::iter::successors(document.get_dictionary(id).ok(), |it| dictionary(document, it, b"Parent"));
    let lineage: Vec<_> = lineage.take(MAX_DEPTH + 1).collect();
    let resources = lineage.iter().find_map(|it| dictionary(document, it, b"Resources"));
    let content_ends = |resources| {
        let content = document.get_page_content(id).unwrap_or_default();
        is_drawing_bounded(document, &content, resources, 0, &mut 0)
    };
    lineage.len() <= MAX_DEPTH && resources.is_none_or(content_ends)
}

fn is_drawing_bounded(
    document: &Document,
    content: &[u8],
    resources: &Dictionary,
    depth: usize,
    drawn: &mut u64,
) -> bool {
    *drawn += DRAWING_BYTES.max(content.len() as u64);
    if depth > MAX_DEPTH || *drawn > MAX_INFLATED_BYTES {
        return false;
    }
    let forms = dictionary(document, resources, b"XObject").filter(|_| content.windows(2).any(|it| it == b"Do"));
    let Some(forms) = forms else { return true };
    let operations = Content::decode(content).map(|it| it.operations).unwrap_or_default();
    let names = operations.iter().filter(|it| it.operator == "Do").filter_map(|it| it.operands.first()?.as_name().ok());
    names.filter_map(|name| forms.get_deref(name, document).and_then(Object::as_stream).ok()).all(|form| {
        let content = form.decompressed_content().unwrap_or_else(|_| form.content.clone());
        let resources = dictionary(document, &form.dict, b"Resources").unwrap_or(resources);
        is_drawing_bounded(document, &content, resources, depth + 1, drawn)
    })
}

fn dictionary<'a>(document: &'a Document, holder: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    holder.get_deref(key, document).and_then(Object::as_dict).ok()
}
