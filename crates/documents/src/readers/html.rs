//! Converts HTML to Markdown.

use std::borrow::Cow;
use std::sync::LazyLock;

use dom_query::Document;
use dom_smoothie::Readability;
use htmd::HtmlToMarkdown;
use htmd::options::Options;
use regex::Regex;
use url::Url;

/// Depth is limited because the conversion recurses, and finding the article gets slower with depth.
const MAX_DEPTH: usize = 256;
const NOT_TEXT: &str = "head, script, style, noscript, template, svg, img, iframe, [hidden]";
/// This selects tables of data that have no header row. A table with any of these elements has one, or is only layout.
const BARE_TABLE: &str = "table:not(:has(th, thead, table, h1, h2, h3, p + p, br + br))";

/// Converts the main article of a page, or the whole page if it has none.
pub fn article(html: &str, url: &Url) -> Result<String, String> {
    let page = parse(html)?;
    let base = page.base_uri().and_then(|it| url.join(&it).ok()).unwrap_or_else(|| url.clone());
    for link in page.select("a[href]").nodes() {
        if let Some(target) = link.attr("href").and_then(|it| base.join(&it).ok()) {
            link.set_attr("href", target.as_str());
        }
    }
    let reader = Readability::with_document(page.clone(), None, None).ok().filter(Readability::is_probably_readable);
    match reader.and_then(|mut it| it.parse().ok()) {
        Some(article) => markdown(&article.title, &Document::from(article.content)),
        None => markdown(&title(&page), &page),
    }
}

/// Converts the whole document, since the person who attached it may be asking about any part.
pub fn whole(html: &str) -> Result<String, String> {
    let page = parse(html)?;
    markdown(&title(&page), &page)
}

fn parse(html: &str) -> Result<Document, String> {
    let page = Document::from(html);
    let mut pending = vec![(page.root(), 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            return Err(format!("Its HTML is nested more than {MAX_DEPTH} deep."));
        }
        pending.extend(node.children_it(false).map(|it| (it, depth + 1)));
    }
    Ok(page)
}

fn title(page: &Document) -> String {
    page.select_single("head > title").text().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn markdown(title: &str, page: &Document) -> Result<String, String> {
    page.select(NOT_TEXT).remove();
    // Without a header row, the converter would put each cell on a line of its own.
    page.select(BARE_TABLE).select("tbody:first-of-type > tr:first-child > td").rename("th");
    let converter = HtmlToMarkdown::builder().options(Options { pad_table_cells: false, ..Default::default() }).build();
    let text = converter.convert(&*page.html()).map_err(|error| format!("Its HTML cannot be read: {error}."))?;
    match unescaped(&text).trim() {
        "" => Err("It has no text. It may need scripts, which are not run.".into()),
        text if title.is_empty() => Ok(text.into()),
        text => Ok(format!("Title: {title}\n\n{text}")),
    }
}

/// Removes Markdown's backslash escapes, except in code, which has none. Only a model reads this text, and an id such
/// as `ord_7` must appear as it does on the page.
fn unescaped(markdown: &str) -> Cow<'_, str> {
    static CODE_OR_ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"((?s:```.*?```)|`[^`\n]*`)|\\([[:punct:]&&[^|]])").expect("a valid pattern"));
    CODE_OR_ESCAPE.replace_all(markdown, "$1$2")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_value_reads_as_the_page_shows_it(value in r"[a1][a1_*#\[\]()<>&!.+\\-]{0,8}", tag in "p|div|span") {
            let escaped = value.replace('&', "&amp;").replace('<', "&lt;");
            prop_assert_eq!(whole(&format!("<script>no</script><{tag}>{escaped}</{tag}>")), Ok(value));
        }
    }
}
