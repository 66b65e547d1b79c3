use countersign_builtins::{ReadableFolders, read_document};

use crate::run::{assert_fails, run};
use crate::samples::{PAGE_TREE, docx, encrypted, pdf, saved, saying};

async fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    run(&read_document(ReadableFolders { folders: vec![folder.path().into()] }), name).await
}

#[tokio::test]
async fn a_pdf_is_read_by_page_and_a_bad_page_spoils_no_other() {
    let document = pdf(&[&saying("Refunds: 30 days."), "/Scan Do", "/Loop Do", "/F9 1 Tf", &saying("The end.")]);
    let expected = "[Page 1]\nRefunds: 30 days.\n\n[Page 2 has no text. It may be a scan or a picture.]\n\n\
        [Page 3 cannot be read.]\n\n[Page 4 cannot be read.]\n\n[Page 5]\nThe end.";
    assert_eq!(read("a.PDF", saved(document)).await.unwrap(), expected);
}

#[tokio::test]
async fn a_locked_pdf_is_read_only_if_it_opens_without_a_password() {
    let locked = |password| saved(encrypted(pdf(&[&saying("Terms")]), password));
    assert_eq!(read("a.pdf", locked("")).await.unwrap(), "[Page 1]\nTerms");
    assert_fails(read("a.pdf", locked("secret")).await, "password");
}

#[tokio::test]
async fn a_pdf_without_readable_text_says_why() {
    assert_fails(read("a.pdf", saved(pdf(&["/Scan Do"]))).await, "OCR");
    assert_fails(read("a.pdf", &saved(pdf(&[&saying("Terms")]))[..200]).await, "damaged");
    let mut own_parent = pdf(&[&saying("Terms")]);
    let tree = own_parent.get_dictionary_mut(PAGE_TREE).unwrap();
    tree.set("Parent", PAGE_TREE);
    tree.remove(b"MediaBox");
    assert_fails(read("a.pdf", saved(own_parent)).await, "damaged");
}

#[tokio::test]
async fn a_word_document_keeps_its_structure_and_loses_what_was_deleted() {
    let body = r#"<w:body>
        <w:p><w:pPr><w:pStyle w:val="Heading2"/><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Terms &amp; fees</w:t></w:r></w:p>
        <w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t xml:space="preserve">Caf&#233; </w:t></w:r>
          <w:del><w:r><w:delText>14</w:delText></w:r></w:del><w:ins><w:r><w:t>30</w:t><w:footnoteReference w:id="1"/></w:r></w:ins></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>Fee</w:t></w:r></w:p></w:tc><w:tc><w:p/></w:tc><w:tc><w:p><w:r><w:t>4.99</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
        </w:body>"#;
    let notes = r#"<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote><w:footnote w:id="1"><w:p><w:r><w:t>Days.</w:t></w:r></w:p></w:footnote>"#;
    let text = read("a.docx", docx(&[("document", body), ("footnotes", notes)])).await.unwrap();
    assert_eq!(text, "## Terms & fees\n- Café 30[^1]\n| Fee |  | 4.99 |\n\nFootnotes:\n[^1]: Days.");
}

#[tokio::test]
async fn a_word_document_that_cannot_be_read_says_why() {
    assert_fails(read("a.docx", "PK, but no more").await, "damaged");
    assert_fails(read("a.docx", docx(&[("document", "<w:p></w:t>")])).await, "damaged");
    assert_fails(read("a.docx", docx(&[("other", "")])).await, "not a Word document");
    assert_fails(read("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").await, "password");
}

#[tokio::test]
async fn a_file_that_is_or_expands_too_large_is_refused() {
    assert_fails(read("a.txt", " ".repeat(33 << 20)).await, "32 MiB");
    assert_fails(read("a.docx", docx(&[("document", &" ".repeat(65 << 20))])).await, "64 MiB");
    assert_fails(read("a.pdf", saved(pdf(&[&" ".repeat(33 << 20)]))).await, "expands");
    assert_fails(read("a.html", "<div>".repeat(1000)).await, "nested");
}

#[tokio::test]
async fn text_comes_as_it_is_and_html_as_markdown() {
    assert_eq!(read("a.csv", "\u{feff}item;price\ncafé;4,99").await.unwrap(), "item;price\ncafé;4,99");
    assert_eq!(read("a.txt", b"\xff\xfeh\0\xe9\0").await.unwrap(), "hé");
    let html =
        "<title>Terms</title><script>x()</script><h1>Fees</h1><table><tr><td>Post</td><td>4.99</td></tr></table>";
    let text = read("a.htm", html).await.unwrap();
    assert!(text.starts_with("Title: Terms\n\n# Fees\n\n") && text.contains("| Post | 4.99 |"), "{text}");
    assert_eq!(read("a.html", r"<p>_ord_7 [a] C:\x <code>\$</code>").await.unwrap(), r"_ord_7 [a] C:\x `\$`");
    assert_fails(read("a.csv", b"caf\xe9").await, "Save it as UTF-8");
    assert_fails(read("a.png", b"\x89PNG\0\0").await, "only those");
    assert_fails(read("a.md", "").await, "empty");
}
