//! Converts WebVTT and SRT captions to running text.

use std::sync::LazyLock;

use regex::Regex;

/// We give one timestamp for each paragraph of this length. One for each line would cost more tokens than the words.
const PARAGRAPH_SECONDS: f64 = 30.0;
/// A caption counts as scrolling if it starts at most this long after the previous one ends.
const ROLLING_GAP_SECONDS: f64 = 0.05;

struct Script {
    start: f64,
    end: f64,
    lines: Vec<String>,
}

/// Returns paragraphs that each start with a timestamp. Automatic captions scroll and show each line two or three
/// times, so the repeats are removed.
pub fn transcript(captions: &str) -> String {
    let (cues, mut text, mut paragraph_start) = (cues(captions), String::new(), f64::NEG_INFINITY);
    for (index, cue) in cues.iter().enumerate() {
        let before = cues[..index].last().filter(|it| cue.start - it.end <= ROLLING_GAP_SECONDS);
        let shown = before.map_or(&[][..], |it| &it.lines);
        let repeated = (0..=cue.lines.len()).rfind(|count| shown.ends_with(&cue.lines[..*count])).unwrap_or(0);
        for line in &cue.lines[repeated..] {
            if cue.start - paragraph_start >= PARAGRAPH_SECONDS {
                paragraph_start = cue.start;
                text += &format!("\n[{}]", clock(cue.start as u64));
            }
            text.extend([" ", line]);
        }
    }
    text.trim_start().into()
}

fn cues(captions: &str) -> Vec<Script> {
    let (mut cues, mut is_open) = (Vec::<Script>::new(), false);
    for line in captions.replace("\r\n", "\n").split(['\n', '\r']) {
        if let Some((start, end)) = timing(line) {
            // If the line between two cues held a space, the previous cue has swallowed this cue's SRT counter. We
            // remove it.
            if let Some(cue) = cues.last_mut().filter(|_| is_open) {
                cue.lines.pop_if(|it| it.parse::<u32>().is_ok());
            }
            cues.push(Script { start, end, lines: vec![] });
            is_open = true;
        } else if line.is_empty() {
            // Only an empty line ends a cue. YouTube puts lines of one space inside a cue.
            is_open = false;
        } else if let Some(cue) = cues.last_mut().filter(|_| is_open) {
            cue.lines.extend(Some(plain(line)).filter(|it| !it.is_empty()));
        }
    }
    cues
}

fn timing(line: &str) -> Option<(f64, f64)> {
    let seconds = |time: &str| {
        time.split(':').try_fold(0.0, |sum, it| Some(sum * 60.0 + it.replace(',', ".").parse::<f64>().ok()?))
    };
    let (start, rest) = line.split_once("-->")?;
    seconds(start.trim()).zip(seconds(rest.split_whitespace().next()?))
}

fn plain(line: &str) -> String {
    static VOICE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<v(?:\.\S+)? ([^>]+)>").expect("a valid pattern"));
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"</?\w[^<>]*>|\{\\[^}]*\}").expect("a valid pattern"));
    let line = VOICE.replace_all(line, "$1: ");
    let mut line = MARKUP.replace_all(&line, "").into_owned();
    if line.contains('&') {
        line = dom_query::Document::fragment(line.replace('<', "&lt;")).text().into();
    }
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn clock(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn markup_goes_and_what_is_said_twice_stays() {
        let vtt = "WEBVTT\n\nNOTE unsaid\n\nfirst\n00:01.000 --> 00:02.000 align:start\n<v Ann><i>Tea</i> &amp; cake? 1 < 2\n\n\
            00:03.000 --> 00:04.000\nNo.\n\n00:05.000 --> 00:06.000\nNo.\n\n01:00:07.000 --> 01:00:08.000\n42\n";
        assert_eq!(transcript(vtt), "[0:01] Ann: Tea & cake? 1 < 2 No. No.\n[1:00:07] 42");
    }

    #[test]
    fn srt_loses_its_counters() {
        let srt =
            "1\r\n00:00:01,500 --> 00:00:02,000\r\n{\\an8}One\r\n \r\n2\r\n00:00:40,000 --> 00:00:41,000\r\nTwo\r\n";
        assert_eq!(transcript(srt), "[0:01] One\n[0:40] Two");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn rolling_captions_give_each_line_once(lines in vec("(yes|no|so)", 1..20)) {
            let (mut vtt, mut above) = ("WEBVTT\n\n".to_owned(), " ");
            for (at, line) in lines.iter().enumerate() {
                vtt += &format!("00:{at:02}.000 --> 00:{at:02}.990\n{above}\n<00:{at:02}.500><c>{line}</c>\n\n");
                vtt += &format!("00:{at:02}.990 --> 00:{:02}.000\n{line}\n \n\n", at + 1);
                above = line;
            }
            prop_assert_eq!(transcript(&vtt), format!("[0:00] {}", lines.join(" ")));
        }

        #[test]
        fn no_text_panics(pieces in vec("-->|\n|[0-9:., <>&é-]|inf|NaN", 0..40)) {
            transcript(&pieces.concat());
        }
    }
}
