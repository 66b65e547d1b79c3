//! Makes findings.

use countersign_protocol::{Finding, Health};

pub fn ok(subject: &str, detail: impl Into<String>) -> Finding {
    Finding { subject: subject.into(), health: Health::Ok, detail: detail.into(), remedy: None }
}

pub fn note(subject: &str, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
    Finding { health: Health::Note, remedy: Some(remedy.into()), ..ok(subject, detail) }
}

pub fn fault(subject: &str, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
    Finding { health: Health::Fault, ..note(subject, detail, remedy) }
}
