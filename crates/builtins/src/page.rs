//! Provides the tool `fetch_page`.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use countersign_documents::{PDF_SIGNATURE, html_article, pdf_text};
use countersign_tools::Tool;
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;
use reqwest::header::{ACCEPT, CONTENT_TYPE, LOCATION};
use reqwest::{Response, redirect};
use schemars::JsonSchema;
use serde::Deserialize;
use url::Url;

use crate::address::{AddressFilter, web_url};
use crate::limits::{on_own_thread, truncated, with_timeout_above, within};
use crate::{BuiltInSettings, web};

const TIME_LIMIT: Duration = Duration::from_secs(40);
const MAX_BYTES: usize = 16 << 20;
const MAX_REDIRECTS: usize = 10;
/// We look for a `<meta>` charset only in this many bytes at the start of a page.
const HEAD_BYTES: usize = 4096;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// The page's whole address, starting with http or https.
    url: String,
}

/// Makes the `fetch_page` tool. It is gated, because a model could leak data by putting it in a URL.
pub fn fetch_page(settings: &BuiltInSettings) -> Tool {
    let guard = AddressFilter::new(&settings.allow_private);
    let description = "Fetch a public web page, PDF or text file, and return its readable text. \
        Scripts are not run, and pages that need a sign-in cannot be read.";
    let tool = Tool::function("fetch_page", description, move |Arguments { url }, _| {
        within(TIME_LIMIT, fetch(guard.clone(), url))
    });
    Tool { untrusted: true, ..with_timeout_above(TIME_LIMIT, tool) }
}

async fn fetch(guard: AddressFilter, url: String) -> Result<String, String> {
    let deadline = Instant::now() + TIME_LIMIT;
    let response = follow_redirects(&guard, web_url(&url)?).await?;
    if !response.status().is_success() {
        return Err(format!("The server answered {}.", response.status()));
    }
    let url = response.url().clone();
    let content_type =
        response.headers().get(CONTENT_TYPE).and_then(|it| it.to_str().ok()).unwrap_or_default().to_lowercase();
    let bytes = web::body(response, MAX_BYTES).await?;
    on_own_thread(move || {
        Ok(truncated(format!("Source: {url}\n\n{}", readable(&bytes, &content_type, &url, deadline)?)))
    })
    .await
}

async fn follow_redirects(guard: &AddressFilter, mut url: Url) -> Result<Response, String> {
    for _ in 0..=MAX_REDIRECTS {
        let (addresses, host) = (guard.addresses_of(&url).await?, url.host_str().unwrap_or_default().to_owned());
        // Each request gets a new client that can connect only to the checked addresses. It uses no proxy, since a
        // proxy would look the name up again.
        let client =
            web::client(move |it| it.no_proxy().redirect(redirect::Policy::none()).resolve_to_addrs(&host, &addresses));
        let request =
            client.await?.get(url.clone()).header(ACCEPT, "text/html, application/pdf, text/*;q=0.9, */*;q=0.5");
        let response = request.send().await.map_err(web::describe)?;
        let Some(location) = response.headers().get(LOCATION).filter(|_| response.status().is_redirection()) else {
            return Ok(response);
        };
        let next =
            url.join(&String::from_utf8_lossy(location.as_bytes())).ok().and_then(|it| web_url(it.as_str()).ok());
        url = next.ok_or("The page redirects to something that is not a plain http or https address.")?;
    }
    Err(format!("The page redirects more than {MAX_REDIRECTS} times."))
}

fn readable(bytes: &[u8], content_type: &str, url: &Url, deadline: Instant) -> Result<String, String> {
    let media_type = content_type.split(';').next().unwrap_or_default().trim();
    let declared = charset(content_type.as_bytes());
    match media_type {
        // We also check the signature, because servers often send a PDF as `application/octet-stream`.
        _ if media_type == "application/pdf" || bytes.starts_with(PDF_SIGNATURE) => pdf_text(bytes, deadline),
        "text/html" | "application/xhtml+xml" | "" => {
            let encoding = declared.or_else(|| meta_charset(bytes)).unwrap_or(UTF_8);
            html_article(&encoding.decode(bytes).0, url)
        }
        _ if media_type.starts_with("text/") || ["json", "xml", "yaml"].iter().any(|it| media_type.ends_with(it)) => {
            Ok(declared.unwrap_or(UTF_8).decode(bytes).0.into())
        }
        _ => Err(format!("It is {media_type:.100}. Only web pages, PDFs and text can be read.")),
    }
}

fn meta_charset(page: &[u8]) -> Option<&'static Encoding> {
    static META: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i-u)<meta\s[^>]*>").expect("a valid pattern"));
    let declared = META.find_iter(&page[..page.len().min(HEAD_BYTES)]).find_map(|it| charset(it.as_bytes()));
    // We have just read the tag as ASCII, so the page is not UTF-16 even if the tag says so.
    declared.map(Encoding::output_encoding)
}

fn charset(declaration: &[u8]) -> Option<&'static Encoding> {
    static LABEL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)charset\s*=\s*["']?([\w:.-]+)"#).expect("a valid pattern"));
    Encoding::for_label_no_replacement(&LABEL.captures(declaration)?[1])
}
