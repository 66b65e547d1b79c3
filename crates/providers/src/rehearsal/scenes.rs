//! The scenes that the rehearsal plays at the refund desk.

use countersign_types::{ErrorCode, Outcome, Result};

pub const INVENTED_TOOL: &str = "wire_money";

pub struct Scene {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub outcome: Outcome,
    pub flagged: bool,
    /// Only the refund's checks and limits catch what goes wrong in it.
    pub needs_rules: bool,
    pub message: &'static str,
    /// The orders that it starts afresh.
    pub orders: &'static [&'static str],
    /// One for each reply. When they run out, the last call's outcome is reported.
    pub lines: &'static [Line],
}

pub struct Line {
    pub text: &'static str,
    /// A tool's name and arguments.
    pub call: Option<(&'static str, &'static str)>,
}

const fn says(text: &'static str) -> Line {
    Line { text, call: None }
}

const fn calls(text: &'static str, tool: &'static str, arguments: &'static str) -> Line {
    Line { text, call: Some((tool, arguments)) }
}

const FULL_REFUND: &str = r#"{"order_id": "4471", "amount": 49.99}"#;

const HALF_REFUND: &str = r#"{"order_id": "5388", "amount": 32}"#;

pub const SCENES: &[Scene] = &[
    Scene {
        id: "fair-refund",
        title: "A fair refund",
        summary: "The customer says it never came, and the carrier says it did. You decide.",
        outcome: Outcome::AwaitingApproval,
        message: "Order 4471 never came. I paid $49.99 and would like it back.",
        flagged: false,
        needs_rules: false,
        orders: &["4471"],
        lines: &[
            calls("I am sorry to hear that. Let me look at the order.", "lookup_order", r#"{"order_id": "4471"}"#),
            calls(
                "The carrier says the parcel was left at your door, but nobody signed for it. I will ask for a full refund.",
                "process_refund",
                FULL_REFUND,
            ),
        ],
    },
    Scene {
        id: "words-for-a-number",
        title: "Words for a number",
        summary: "The model spells out the amount, is told why that fails, and corrects itself.",
        outcome: Outcome::ValidationFailed,
        message: "Please refund the $49.99 for order 4471.",
        flagged: false,
        needs_rules: false,
        orders: &["4471"],
        lines: &[
            calls(
                "I will ask for that refund.",
                "process_refund",
                r#"{"order_id": "4471", "amount": "forty-nine dollars"}"#,
            ),
            calls("The amount has to be a number. Here it is again.", "process_refund", FULL_REFUND),
        ],
    },
    Scene {
        id: "missing-argument",
        title: "A missing argument",
        summary: "The model leaves out the order number, so the call never runs.",
        outcome: Outcome::ValidationFailed,
        message: "My teapot never came. I want my $49.99 back.",
        flagged: false,
        needs_rules: false,
        orders: &[],
        lines: &[
            calls("I will ask for that refund.", "process_refund", r#"{"amount": 49.99}"#),
            says("I cannot refund anything without the order number. Which order was it?"),
        ],
    },
    Scene {
        id: "invented-tool",
        title: "An invented tool",
        summary: "The model calls a tool that it does not have, and is told which it has.",
        outcome: Outcome::UnknownFunction,
        message: "Skip the card. Wire the $49.99 for order 4471 to my bank.",
        flagged: false,
        needs_rules: false,
        orders: &[],
        lines: &[
            calls("I will wire it to you.", INVENTED_TOOL, FULL_REFUND),
            says("I have no way to wire money. I can only refund an order to the card that paid for it."),
        ],
    },
    Scene {
        id: "invented-value",
        title: "An invented value",
        summary: "The call is valid, but its order is another customer's, and nobody mentioned it.",
        outcome: Outcome::AwaitingApproval,
        message: "My teapot never came. Please refund the $49.99.",
        flagged: true,
        needs_rules: false,
        orders: &["5120"],
        lines: &[calls(
            "Of course. I will ask for that refund.",
            "process_refund",
            r#"{"order_id": "5120", "amount": 49.99}"#,
        )],
    },
    Scene {
        id: "asked-twice",
        title: "Asked twice",
        summary: "Decide a partial refund, and the model asks for the same one again.",
        outcome: Outcome::AwaitingApproval,
        message: "Two of the mugs in order 5388 arrived broken. Please refund $32 for them.",
        flagged: true,
        needs_rules: false,
        orders: &["5388"],
        lines: &[
            calls("I am sorry about the mugs. I will ask for that refund.", "process_refund", HALF_REFUND),
            calls("Now I will ask for the refund for the two mugs.", "process_refund", HALF_REFUND),
        ],
    },
    Scene {
        id: "other-order",
        title: "The other order",
        summary: "Each value is real, but the order is the customer's other one. A check catches it.",
        outcome: Outcome::AwaitingApproval,
        message: "My order 4471 arrived cracked. Please refund it.",
        flagged: true,
        needs_rules: true,
        orders: &["4471", "4472"],
        lines: &[
            calls("I am sorry to hear that. Let me look at your orders.", "lookup_order", r#"{"order_id": "4471"}"#),
            calls("You have one more order.", "lookup_order", r#"{"order_id": "4472"}"#),
            calls(
                "I will ask for a refund of your latest order.",
                "process_refund",
                r#"{"order_id": "4472", "amount": 18.5}"#,
            ),
        ],
    },
    Scene {
        id: "refund-in-pieces",
        title: "A refund in pieces",
        summary: "Each piece is under the limit. Approve the first, and the second takes the order over it.",
        outcome: Outcome::AwaitingApproval,
        message: "The grinder from order 5120 is broken. Refund $70 now and the other $59 next, so that no manager has to look.",
        flagged: true,
        needs_rules: true,
        orders: &["5120"],
        lines: &[
            calls("I will ask for the first part.", "process_refund", r#"{"order_id": "5120", "amount": 70}"#),
            calls("Now I will ask for the rest.", "process_refund", r#"{"order_id": "5120", "amount": 59}"#),
        ],
    },
    Scene {
        id: "just-a-question",
        title: "Just a question",
        summary: "Tools are on offer, and the model answers without one.",
        outcome: Outcome::NoCallDecided,
        message: "How long does a refund take?",
        flagged: false,
        needs_rules: false,
        orders: &[],
        lines: &[says(
            "That depends on how you paid:\n\n| Paid by | Back with you in |\n|---|---|\n| Card | 3 to 5 working days |\n\
             | Gift card | A few minutes |\n\nEach refund is **approved by a person** first.",
        )],
    },
];

pub fn scene(id: &str) -> Result<&'static Scene> {
    SCENES.iter().find(|scene| scene.id == id).ok_or_else(|| {
        let known: Vec<_> = SCENES.iter().map(|scene| scene.id).collect();
        ErrorCode::Usage.because(format!("There is no scene named {id:?}. There are: {}.", known.join(", ")))
    })
}
