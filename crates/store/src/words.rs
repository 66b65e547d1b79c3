//! Prepares text for the full-text indexes, and turns what people type into queries. No typed word acts as an operator.

/// We put this separator around each character of a script without spaces, so that each is indexed as a word.
const GAP: char = '\u{1f}';
const MAX_TERMS: usize = 32;

/// These words are in nearly every passage, so they would match everything and not help the ranking.
const STOP_WORDS: &str = "a about an and any are as at be been but by can could did do does for from had has have he her \
    his how i if in is it its me my of on or our s she should so t that the their them there they this to was we were \
    what when where which who why will with would you your";

pub fn indexed(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            _ if letter.is_control() => words.push(' '),
            _ if is_unspaced(letter) => words.extend([GAP, letter, GAP]),
            _ => words.push(letter),
        }
    }
    words
}

/// Removes the separators that [`indexed`] added, so that the text can be shown.
pub fn readable(words: &str) -> String {
    words.replace(GAP, "")
}

/// Builds a query that needs every word. The last word may be a prefix, since it may still be being typed. Returns
/// `None` if there is no word.
pub fn all_of(query: &str) -> Option<String> {
    let terms: Vec<_> = query.split_whitespace().filter_map(phrase).take(MAX_TERMS).collect();
    (!terms.is_empty()).then(|| terms.join(" ") + "*")
}

/// Builds a query that matches any of the words. Stop words count only if the query has no other words.
pub fn any_of(query: &str) -> Option<String> {
    let query = query.to_lowercase();
    let words = query.split(|it: char| it.is_whitespace() || it.is_ascii_punctuation() || it == '’');
    let (stops, others): (Vec<_>, _) = words.partition(|word| STOP_WORDS.split(' ').any(|it| it == *word));
    [others, stops].into_iter().find_map(|words| {
        let terms: Vec<_> = words.into_iter().flat_map(parts).filter_map(|it| phrase(&it)).take(MAX_TERMS).collect();
        (!terms.is_empty()).then(|| terms.join(" OR "))
    })
}

/// Splits a word into search terms. In a script without spaces, every pair of neighbouring characters is a term.
fn parts(word: &str) -> Vec<String> {
    let letters: Vec<_> = word.chars().collect();
    let runs = letters.chunk_by(|a, b| is_unspaced(*a) == is_unspaced(*b));
    runs.flat_map(|run| run.windows(if is_unspaced(run[0]) { run.len().min(2) } else { run.len() }))
        .map(String::from_iter)
        .collect()
}

fn phrase(word: &str) -> Option<String> {
    word.contains(char::is_alphanumeric).then(|| format!("\"{}\"", indexed(word).replace('"', " ")))
}

/// Recognises Thai, Lao, Burmese, Khmer, kana and Han, which use no spaces, and Korean, which attaches particles to
/// words.
fn is_unspaced(letter: char) -> bool {
    matches!(letter as u32,
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3040..=0x30FF | 0x3400..=0x9FFF | 0xAC00..=0xD7AF
        | 0xF900..=0xFAFF | 0x20000..=0x3FFFF)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_text_is_found_by_its_own_words_and_none_is_an_operator(
            words in prop::collection::vec(r#"(AND|OR|NOT|NEAR|the|[a7é世界ก"*^:(){}+'-]){1,3}"#, 1..5),
        ) {
            let text = words.join(" ");
            let index = rusqlite::Connection::open_in_memory().unwrap();
            index.execute_batch("CREATE VIRTUAL TABLE t USING fts5 (words); INSERT INTO t VALUES ('zzz')").unwrap();
            index.execute("INSERT INTO t VALUES (?)", [indexed(&text)]).unwrap();
            let found = |query: String| index.query_row("SELECT group_concat(rowid) FROM t(?)", [query], |row| row.get(0));
            let expected = text.contains(char::is_alphanumeric).then(|| "2".to_owned());
            for query in [all_of(&text), any_of(&text)] {
                prop_assert_eq!(&query.map(|it| found(it).unwrap()), &expected);
            }
            prop_assert_eq!(readable(&indexed(&text)), text);
        }
    }
}
