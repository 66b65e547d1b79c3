//! A request as a command for a POSIX shell, with a variable in place of each secret.

use countersign_credentials::REDACTED;

pub fn curl(url: &str, headers: &[(String, String)], body: &str) -> String {
    let header = |(name, value): &(String, String)| {
        let is_key = ["authorization", "x-api-key", "x-goog-api-key"].iter().any(|it| name.eq_ignore_ascii_case(it));
        let own = name.to_uppercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let variable = format!("\"${}\"", if is_key { "API_KEY".into() } else { format!("HEADER_{own}") });
        let line = format!("{name}: {value}");
        let parts = line.split(REDACTED).map(|it| if it.is_empty() { String::new() } else { quoted(it) });
        format!("  --header {} \\\n", parts.collect::<Vec<_>>().join(&variable))
    };
    // The body goes in a here-document, since an argument could be too long.
    // It is one line of JSON, so it cannot end that.
    let headers: String = headers.iter().map(header).collect();
    format!("curl --no-buffer --globoff {} \\\n{headers}  --data-binary @- <<'BODY'\n{body}\nBODY\n", quoted(url))
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
