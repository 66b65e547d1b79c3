//! These tests run the real yt-dlp against pages on this computer.

use countersign_builtins::{BuiltInSettings, video_transcript};
use wiremock::MockServer;

use crate::run::{assert_fails, run};
use crate::{allowing, redirect, serve};

const CAPTIONS: &str = "WEBVTT\n\n00:01.000 --> 00:03.000\nWelcome to the café.\n\n00:45.000 --> 00:47.000\nGoodbye.\n";

async fn site_with(tracks: &str) -> MockServer {
    let site = MockServer::start().await;
    serve(
        &site,
        "/talk",
        "text/html",
        format!(r#"<html><title>A talk</title><video src="/talk.mp4">{tracks}</video></html>"#),
    )
    .await;
    serve(&site, "/words.vtt", "text/vtt", CAPTIONS).await;
    site
}

fn track(language: &str, source: &str) -> String {
    format!(r#"<track kind="captions" srclang="{language}" src="{source}">"#)
}

async fn transcript(site: &MockServer, path: &str) -> Result<String, String> {
    run(&video_transcript(&allowing(site)), &(site.uri() + path)).await
}

#[tokio::test]
async fn english_captions_are_read_and_the_video_is_not_fetched() {
    let site = site_with(&(track("de", "/other.vtt") + &track("en", "/words.vtt"))).await;
    let text = transcript(&site, "/talk").await.unwrap();
    assert!(
        text.starts_with("Title: A talk")
            && text.ends_with("Captions: en\n\n[0:01] Welcome to the café.\n[0:45] Goodbye."),
        "{text}"
    );
    assert!(site.received_requests().await.unwrap().iter().all(|it| it.url.path() != "/talk.mp4"));
}

#[tokio::test]
async fn another_language_is_taken_where_there_is_no_english() {
    let site = site_with(&track("fr", "/words.vtt")).await;
    assert!(transcript(&site, "/talk").await.unwrap().contains("Captions: fr"));
}

#[tokio::test]
async fn no_captions_and_no_page_are_told_apart() {
    let site = site_with("").await;
    assert_fails(transcript(&site, "/talk").await, "has no captions");
    assert_fails(transcript(&site, "/missing").await, "404");
}

#[tokio::test]
async fn a_page_cannot_send_it_to_a_private_address() {
    let private = site_with("").await;
    let site = site_with(&track("en", &format!("http://localhost:{}/words.vtt", private.address().port()))).await;
    redirect(&site, "/moved", &(private.uri() + "/talk")).await;
    assert_fails(transcript(&site, "/talk").await, "allow_private");
    assert_fails(transcript(&site, "/moved").await, "allow_private");
    assert_fails(run(&video_transcript(&BuiltInSettings::default()), &private.uri()).await, "allow_private");
    assert!(private.received_requests().await.unwrap().is_empty());
}

#[tokio::test]
async fn an_option_is_not_a_url() {
    assert_fails(run(&video_transcript(&BuiltInSettings::default()), "--version").await, "http://");
}
