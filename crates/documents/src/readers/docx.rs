//! Extracts the text of a Word document, as if all tracked changes were accepted.

use std::io::Cursor;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::limits::read_at_most;

const MAX_PART_BYTES: usize = 64 << 20;
const DAMAGED: &str = "The Word document is damaged, and cannot be read.";
/// We skip these elements. They hold deleted or moved text, a text box's second copy, tab stops and replaced
/// formatting.
const NOT_SHOWN: [&str; 5] = ["del", "moveFrom", "Fallback", "tabs", "pPrChange"];

pub fn text(bytes: &[u8]) -> Result<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let mut part = |name: &str| match archive.by_name(&format!("word/{name}.xml")) {
        Ok(file) => {
            let xml =
                read_at_most(MAX_PART_BYTES, file).map_err(|why| format!("The document cannot be unpacked. {why}"))?;
            part_text(&encoding_rs::UTF_8.decode(&xml).0).map(Some).map_err(|_| DAMAGED.to_owned())
        }
        Err(ZipError::FileNotFound) => Ok(None),
        Err(_) => Err(DAMAGED.into()),
    };
    // Word for the web names the main part `document2`.
    let mut text = part("document")?.or(part("document2")?).ok_or("It is not a Word document.")?;
    for (name, heading) in [("footnotes", "Footnotes"), ("endnotes", "Endnotes")] {
        if let Some(notes) = part(name)?.filter(|it| !it.is_empty()) {
            text += &format!("\n\n{heading}:\n{notes}");
        }
    }
    if text.is_empty() { Err("The document has no text. It may hold only pictures.".into()) } else { Ok(text) }
}

fn part_text(xml: &str) -> quick_xml::Result<String> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut text, mut open_cells, mut is_in_text) = (String::new(), 0_usize, false);
    loop {
        match reader.read_event()? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                // A note that has a type is only the separator line above the notes.
                name if NOT_SHOWN.contains(&name) || (name.ends_with("note") && attribute(&tag, "type").is_some()) => {
                    reader.read_to_end(tag.name())?;
                }
                "t" => is_in_text = true,
                "tc" => open_cells += 1,
                "br" | "cr" => text.push(if open_cells > 0 { ' ' } else { '\n' }),
                _ => text += &mark(&tag).unwrap_or_default(),
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "t" => is_in_text = false,
                "p" | "tr" => text.push(if open_cells > 0 { ' ' } else { '\n' }),
                "tc" => {
                    open_cells = open_cells.saturating_sub(1);
                    text += "| ";
                }
                _ => {}
            },
            Event::Text(words) if is_in_text => text += &words,
            Event::CData(words) if is_in_text => text += &words,
            Event::GeneralRef(name) if is_in_text => text += &unescape(&format!("&{};", &*name))?,
            Event::Eof => return Ok(text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")),
            _ => {}
        }
    }
}

/// Returns the Markdown for what an element shows besides its text, such as a bullet or a heading mark.
fn mark(tag: &BytesStart) -> Option<String> {
    Some(match tag.local_name().as_ref() {
        "tab" => "\t".into(),
        "noBreakHyphen" => "-".into(),
        "tr" => "| ".into(),
        "numId" if attribute(tag, "val")? != "0" => "- ".into(),
        "pStyle" => "#".repeat(attribute(tag, "val")?.strip_prefix("Heading")?.parse::<usize>().ok()?.min(6)) + " ",
        "footnoteReference" | "endnoteReference" => format!("[^{}]", attribute(tag, "id")?),
        "footnote" | "endnote" => format!("[^{}]: ", attribute(tag, "id")?),
        _ => return None,
    })
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    tag.attributes().flatten().find(|it| it.key.local_name().as_ref() == name).map(|it| it.value.into())
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_text_is_that_of_its_runs_without_those_that_were_deleted(
            paragraphs in vec(vec(("[a<>&\"'é世]{1,4}", select(&["ins", "hyperlink", "del", "moveFrom"][..])), 0..4), 1..4),
        ) {
            let (mut xml, mut lines) = (String::new(), vec![]);
            for runs in &paragraphs {
                xml += "<w:p>\n<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>";
                for (text, around) in runs {
                    let text = quick_xml::escape::escape(text).replace('é', "&#xe9;");
                    xml += &format!("<w:{around}> <w:r><w:t>{text}</w:t></w:r> </w:{around}>");
                }
                xml += "</w:p>";
                let shown = runs.iter().filter(|(_, around)| ["ins", "hyperlink"].contains(around));
                lines.push(shown.map(|(text, _)| text.as_str()).collect::<String>());
            }
            prop_assert_eq!(part_text(&format!("<w:body>{xml}</w:body>")).unwrap(), lines.join("\n").trim().to_owned());
        }
    }
}
