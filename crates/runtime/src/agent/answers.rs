//! Checks a structured answer against its agent's `output_schema`.

use countersign_tools::{Schema, parse_json};
use countersign_types::{AnswerCheck, Reply, StopReason};

/// Checks a reply against the schema. Returns `None` if the reply is not meant as an answer.
pub fn check_answer(schema: &Schema, reply: &Reply) -> Option<AnswerCheck> {
    let invalid =
        |why: String| AnswerCheck::Invalid { message: format!("{why}\nAnswer again, with only the corrected JSON.") };
    let answer = match reply.stop {
        _ if !reply.is_final() => return None,
        StopReason::Filtered { .. } | StopReason::Other { .. } => return None,
        StopReason::Length => {
            return Some(invalid("Your answer was cut off at the output limit. It must be shorter.".into()));
        }
        _ => parse_json(unfenced(&reply.text)),
    };
    Some(match answer.map(|answer| (schema.standard_errors(&answer), answer)) {
        Err(why) => invalid(format!("Your answer cannot be read: its contents {why}.")),
        Ok((errors, answer)) if errors.is_empty() => AnswerCheck::Valid { json: answer.to_string() },
        Ok((errors, _)) => {
            let lines = errors
                .iter()
                .map(|it| format!("\n- {}: {}", it.pointer.strip_prefix('/').unwrap_or("the answer"), it.message));
            invalid(format!("Your answer does not meet the schema:{}", lines.collect::<String>()))
        }
    })
}

/// Removes a code fence, since many models put JSON in one whatever they are told.
pub(super) fn unfenced(text: &str) -> &str {
    let inner = text.trim().strip_prefix("```").and_then(|it| it.strip_suffix("```"));
    inner.and_then(|it| it.split_once('\n')).map_or(text, |(_language, json)| json)
}
