//! Uses Countersign as a library, with a typed function as a tool, an agent, and a listener.
//!
//! `cargo run -p countersign-engine --example library`

use countersign_engine::types::view::{Submission, Turns, Update};
use countersign_engine::types::{Decision, FrontEnd, Outcome};
use countersign_engine::{Home, Tool, Workbench};

/// The tool's schema is derived from this, comments included.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Booking {
    /// How many people are coming.
    guests: u8,
}

// With a `[providers.NAME]` table and a model here, the agent would choose its calls itself.
const CONFIG: &str = r#"
[agents.host]
provider = "rehearsal"
tools = ["book_table"]
"#;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let book_table =
        Tool::function("book_table", "Book a table for tonight.", |Booking { guests }, _call| async move {
            if guests <= 8 { Ok(format!("Booked a table for {guests}.")) } else { Err("No table is that large.") }
        });
    let folder = tempfile::tempdir()?;
    let home = Home::at(&folder)?;
    std::fs::write(home.config(), CONFIG)?;
    let bench = Workbench::open(home, FrontEnd::Library, vec![book_table])?;

    // The window listens to the same stream. With a model, its words arrive here as they are written.
    let mut updates = bench.subscribe();
    tokio::spawn(async move {
        while let Some(update) = updates.recv().await {
            if let Update::Streamed { text, .. } = update {
                print!("{text}");
            }
        }
    });

    // `bench.send` would give the agent a message. `submit` makes a call without a model.
    let call = Submission { tool: "book_table".into(), arguments: r#"{"guests": 4}"#.into(), ..Submission::default() };
    let mut work = bench.submit(call).await?;
    work.finished().await?;

    // The tool is gated, so the call now waits for a decision.
    for waiting in bench.pending()? {
        println!("Approving {} {}", waiting.call.tool, waiting.call.arguments);
        bench
            .decide(&waiting.call.id, waiting.call.question.map(|it| it.asked), Decision::Approve)
            .await?
            .finished()
            .await?;
    }

    let call = bench.page(&work.session, Turns::Latest)?.turns[0].submitted[0].clone();
    println!("{}", call.detail);
    assert_eq!((call.outcome, call.detail.as_str()), (Outcome::Executed, "Booked a table for 4."));
    bench.close().await;
    Ok(())
}
