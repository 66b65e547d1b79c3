use serde_json::Value;

/// This is a passage as a person would read it. JSON is rewritten without escapes, and with spaces between its values.
pub struct NormalizedText {
    pub text: String,
    /// In JSON a dot is always a decimal point, so `1.049` never means 1049.
    pub is_json: bool,
    /// A program wrote the text, so a number in it may be in any unit.
    pub has_fields: bool,
}

impl NormalizedText {
    pub fn new(raw: &str) -> Self {
        let Ok(json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(raw) else {
            return Self { text: in_ascii_digits(raw), is_json: false, has_fields: false };
        };
        let mut text = String::new();
        flatten(&json, &mut text);
        Self { text: in_ascii_digits(&text), is_json: true, has_fields: true }
    }
}

/// Converts the digits and separators of other scripts to ASCII, which is how a model writes them in a call.
pub fn in_ascii_digits(text: &str) -> String {
    // These are the zeros of Arabic, Persian, the scripts of India, Thai and full-width forms.
    const ZEROS: [u32; 13] =
        [0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xff10];
    let plain = |it: char| match it {
        _ if it.is_ascii() => it,
        '\u{66b}' | '．' => '.',
        '\u{66c}' => ',',
        '\u{2010}' | '\u{2011}' | '－' => '-',
        _ => ZEROS.iter().find_map(|zero| char::from_digit((it as u32).checked_sub(*zero)?, 10)).unwrap_or(it),
    };
    text.chars().map(plain).collect()
}

fn flatten(value: &Value, text: &mut String) {
    let mut list = |open, entries: &mut dyn Iterator<Item = (Option<&String>, &Value)>, close| {
        text.push(open);
        for (index, (key, value)) in entries.enumerate() {
            *text += if index > 0 { ", " } else { "" };
            text.extend(key.map(|key| format!("{key}: ")));
            flatten(value, text);
        }
        text.push(close);
    };
    match value {
        Value::Object(object) => list('{', &mut object.iter().map(|(key, it)| (Some(key), it)), '}'),
        Value::Array(items) => list('[', &mut items.iter().map(|it| (None, it)), ']'),
        Value::String(string) => *text += &format!("\"{string}\""),
        Value::Number(number) => *text += &crate::values::plain_number(number),
        other => *text += &other.to_string(),
    }
}
