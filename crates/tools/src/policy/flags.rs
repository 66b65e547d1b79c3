//! Builds the one list of flags that the card, the terminal, the inbox and the audit log show.

use countersign_types::{AskReason, Duplicate, Flag, FlagKind, Grounding, Level, Origin, Outcome};

/// Returns the flags about the whole call first, and then those about its values.
pub fn flags(reasons: &[AskReason], origins: &[Origin]) -> Vec<Flag> {
    reasons.iter().filter_map(of_reason).chain(origins.iter().filter_map(of_origin)).collect()
}

fn of_reason(reason: &AskReason) -> Option<Flag> {
    let (kind, says) = match reason {
        AskReason::Always | AskReason::Rule { .. } | AskReason::Ungrounded => return None,
        AskReason::Duplicate { of } => return Some(of_duplicate(of.as_ref())),
        AskReason::RuleFailed { rule, why, is_deny: true } => (
            FlagKind::BrokenRule,
            format!("The rule that forbids calls, {rule}, cannot be worked out: {why}. It may be meant for this call."),
        ),
        AskReason::RuleFailed { rule, why, is_deny: false } => {
            (FlagKind::BrokenRule, format!("The rule {rule} cannot be worked out: {why}."))
        }
        AskReason::ChangedSinceLifted => (
            FlagKind::Changed,
            "Its server has changed this tool since you let it run unasked. It asks until you accept the change under \
             Tools."
                .into(),
        ),
        AskReason::ToolChanged { changes } => {
            (FlagKind::Changed, format!("The tool has changed since you were asked. {}", changes.join(" ")))
        }
        AskReason::FileChanged => (
            FlagKind::Changed,
            "This is not the diff that was shown before. It is against the file as it is now.".into(),
        ),
        AskReason::PrecheckChanged { changes, .. } => {
            (FlagKind::Changed, format!("The precheck now says something else: {}", changes.join(" ")))
        }
    };
    Some(Flag { kind, level: Level::Warning, at: None, says })
}

fn of_duplicate(duplicate: Option<&Duplicate>) -> Flag {
    let level = duplicate.map_or(Level::Warning, |it| it.level);
    let asked = match level {
        Level::Warning => "An earlier call asked for the same",
        Level::Note => "An earlier call asked for nearly the same",
    };
    let ending = match duplicate.map(|it| it.outcome) {
        Some(Outcome::Executed) => ", and ran",
        Some(Outcome::Running) => ", and has started",
        Some(Outcome::OutcomeUnknown) => ", and may have run",
        Some(Outcome::ExecutionFailed) => ". It reported an error, and may have done its work first",
        Some(Outcome::Rejected) => ", and was rejected",
        _ => "",
    };
    Flag { kind: FlagKind::Duplicate, level, at: None, says: format!("{asked}{ending}.") }
}

fn of_origin(origin: &Origin) -> Option<Flag> {
    let value = origin.part.as_ref().map_or("this value".into(), |it| format!("“{it}”"));
    let (kind, says) = match (origin.grounding, origin.level) {
        (Grounding::Found, _) => return None,
        (Grounding::OnlyUntrusted, _) => (
            FlagKind::Untrusted,
            format!("Only a fetched page or document supplied {value}. Anyone may have written it."),
        ),
        (Grounding::Nowhere, Level::Warning) => {
            (FlagKind::Ungrounded, format!("Found nowhere. Nobody wrote {value}, and no tool returned it."))
        }
        (Grounding::Nowhere, Level::Note) => (FlagKind::Ungrounded, format!("The model chose {value} itself.")),
    };
    Some(Flag { kind, level: origin.level, at: Some(origin.pointer.clone()), says })
}
