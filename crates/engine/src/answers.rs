//! Structured answers: what a model is told of its schema, and whether an answer meets it.

use countersign_tools::{Schema, parse_json};
use countersign_types::{Reply, StopReason, Verdict};

pub fn instruction(schema: &Schema) -> String {
    format!("Give your final answer as JSON that meets this JSON Schema, with no other text:\n{}", schema.json())
}

/// `None` if the reply is not meant as an answer.
pub fn judge(schema: &Schema, reply: &Reply) -> Option<Verdict> {
    let misfit =
        |why: String| Verdict::Misfit { message: format!("{why}\nAnswer again, with only the corrected JSON.") };
    let answer = match reply.stop {
        _ if !reply.is_final() => return None,
        StopReason::Filtered { .. } | StopReason::Other { .. } => return None,
        StopReason::Length => {
            return Some(misfit("Your answer was cut off at the output limit. It must be shorter.".into()));
        }
        _ => parse_json(unfenced(&reply.text)),
    };
    Some(match answer.map(|answer| (schema.violations(&answer), answer)) {
        Err(why) => misfit(format!("Your answer cannot be read: its contents {why}.")),
        Ok((faults, answer)) if faults.is_empty() => Verdict::Fits { json: answer.to_string() },
        Ok((faults, _)) => {
            let lines = faults
                .iter()
                .map(|it| format!("\n- {}: {}", it.pointer.strip_prefix('/').unwrap_or("the answer"), it.message));
            misfit(format!("Your answer does not meet the schema:{}", lines.collect::<String>()))
        }
    })
}

/// Many models put JSON in a code block, whatever they are told.
fn unfenced(text: &str) -> &str {
    let inner = text.trim().strip_prefix("```").and_then(|it| it.strip_suffix("```"));
    inner.and_then(|it| it.split_once('\n')).map_or(text, |(_language, json)| json)
}
