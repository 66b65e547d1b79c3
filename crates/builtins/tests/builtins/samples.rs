//! Builds PDF and Word files for the tests.

use std::io::{Cursor, Write};

use pdf_extract::{Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream, dictionary};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const PAGE_TREE: (u32, u16) = (1, 0);

pub fn saying(text: &str) -> String {
    format!("BT /F1 12 Tf 72 700 Td ({text}) Tj ET")
}

/// Builds a PDF with one page for each content stream. A stream can draw `/Scan`, which is a picture, or `/Loop`, which
/// is a form that draws itself.
pub fn pdf(contents: &[&str]) -> Document {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica"};
    let scan = document.add_object(Stream::new(dictionary! {"Subtype" => "Image"}, b"Tj \xff\xd8".into()));
    let form = document.add_object(Stream::new(dictionary! {"Subtype" => "Form"}, b"/Loop Do".into()));
    let resources =
        dictionary! {"Font" => dictionary! {"F1" => font}, "XObject" => dictionary! {"Scan" => scan, "Loop" => form}};
    let page = |content: &&str| {
        let content = document.add_object(Stream::new(dictionary! {}, content.as_bytes().into()));
        document.add_object(dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => content}).into()
    };
    let kids: Vec<Object> = contents.iter().map(page).collect();
    let size = [0, 0, 595, 842].map(Object::from).to_vec();
    let pages = dictionary! {"Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids, "Resources" => resources, "MediaBox" => size};
    document.objects.insert(tree, pages.into());
    let catalog = document.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
    document.trailer.set("Root", catalog);
    document.compress();
    document
}

pub fn encrypted(mut document: Document, user_password: &str) -> Document {
    document.trailer.set("ID", vec![Object::string_literal("id"); 2]);
    let version = EncryptionVersion::V2 {
        document: &document,
        owner_password: "owner",
        user_password,
        key_length: 128,
        permissions: Permissions::all(),
    };
    document.encrypt(&EncryptionState::try_from(version).unwrap()).unwrap();
    document
}

pub fn saved(mut document: Document) -> Vec<u8> {
    let mut bytes = vec![];
    document.save_to(&mut bytes).unwrap();
    bytes
}

/// Builds a Word file. Each part is given as its name and the XML inside its root element.
pub fn docx(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(vec![]));
    for (name, xml) in parts {
        archive
            .start_file(format!("word/{name}.xml"), SimpleFileOptions::default().compression_level(Some(1)))
            .unwrap();
        let namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
        write!(archive, r#"<?xml version="1.0"?><w:{name} xmlns:w="{namespace}">{xml}</w:{name}>"#).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
