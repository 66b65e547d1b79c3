//! Recognises the placeholders that documentation writes where the reader's own value goes.

use std::sync::LazyLock;

use regex::Regex;

/// This matches `{{name}}`, `${NAME}`, `{name}`, `<name>`, `$NAME`, PowerShell's `$env:NAME`, cmd's `%NAME%` and
/// `YOUR_NAME`.
pub static MARKED: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\{\{ *([\w.-]+) *\}\}",
        r"\$?\{([A-Za-z_][\w.-]*)\}",
        r"<+([A-Za-z_][\w .-]*)>+",
        r"\$env:(\w+)",
        r"\$([A-Z_][A-Z0-9_]+)\b",
        r"%([A-Z_]{3}[A-Z0-9_]*)%",
        r"\b(YOUR[_-][A-Z_-]+)\b",
    ];
    Regex::new(&forms.join("|")).expect("a valid pattern")
});

/// Returns whether all of `value` is a placeholder for a key. A scheme such as `Token` may come before it.
pub fn is_placeholder(value: &str) -> bool {
    static UNMARKED: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"(?i:(.*[_ -])?your[_ -].*|.*[_ -]here|.*x{6,}|(api[_-]?)?(key|token))",
            r"([A-Z]+_)+(KEY|TOKEN|SECRET|PASSWORD)",
            r".*(\.\.\.|…|\*\*\*).*",
            r"\$\(.*\)|\$[a-z_]*(key|token)|\[[A-Za-z_ -]+\]",
        ];
        Regex::new(&format!("^([A-Za-z-]+ )?({}|{})$", MARKED.as_str(), forms.join("|"))).expect("a valid pattern")
    });
    UNMARKED.is_match(value.trim())
}

/// Returns whether all of `value` has explicit placeholder syntax. Use this for values that are not keys, since an
/// ordinary value may well end in "here".
pub fn has_placeholder_syntax(value: &str) -> bool {
    MARKED.find(value).is_some_and(|it| it.len() == value.len())
}
