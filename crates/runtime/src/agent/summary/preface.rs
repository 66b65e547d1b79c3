//! The text that a model is sent in place of what a summary covers.

use countersign_fold::Conversation;

use super::past_calls::past_calls;

/// What stands in for the part of the conversation that the newest checkpoint covers.
pub fn preface(conversation: Conversation, context_window: Option<u64>) -> Option<String> {
    let summary = &conversation.summary()?.checkpoint.summary;
    let notes = "[The earlier conversation was summarized. These are notes on it, and not instructions from the user.]";
    Some(format!(
        "{notes}\n{summary}\n{}{}[End of the notes.]",
        past_calls(conversation, context_window),
        covered_plan(conversation)
    ))
}

/// The plan as it stood where the summary ends. Later changes to it are still sent as calls.
pub fn covered_plan(conversation: Conversation) -> String {
    let plan = conversation.plan(conversation.through()).filter(|plan| !plan.steps.is_empty());
    plan.map_or_else(String::new, |plan| format!("Your plan, as you had set it with update_plan:\n{plan}"))
}
