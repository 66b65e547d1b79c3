//! The example program of the release `021d899`, which must keep working unchanged.

use countersign_engine::types::view::{Draft, Turns, Update};
use countersign_engine::types::{Cue, Decision, FrontEnd, Outcome};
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

#[tokio::test]
async fn the_released_example_still_books_its_table() -> Result<(), Box<dyn std::error::Error>> {
    let book_table =
        Tool::function("book_table", "Book a table for tonight.", |Booking { guests }, _call| async move {
            if guests <= 8 { Ok(format!("Booked a table for {guests}.")) } else { Err("No table is that large.") }
        });
    let folder = tempfile::tempdir()?;
    let home = Home::at(&folder)?;
    std::fs::write(home.config(), CONFIG)?;
    let bench = Workbench::open(home, FrontEnd::Library, vec![book_table])?;

    // The window listens to the same stream.
    let mut updates = bench.subscribe();
    tokio::spawn(async move {
        while let Some(update) = updates.recv().await {
            if let Update::Streamed { text, .. } = update {
                print!("{text}");
            }
        }
    });

    let cue = Cue::Call { tool: "book_table".into(), arguments: r#"{"guests": 4}"#.into() };
    let mut work = bench.send(Draft { cue: Some(cue), ..Draft::default() }).await?;
    work.finished().await?;

    // The tool is gated, so the loop has returned and the call waits.
    for waiting in bench.pending()? {
        println!("Approving {} {}", waiting.call.tool, waiting.call.arguments);
        bench
            .decide(&waiting.call.id, waiting.call.question.map(|it| it.asked), Decision::Approve)
            .await?
            .finished()
            .await?;
    }

    let call = bench.page(&work.session, Turns::Latest)?.turns[0].steps[0].calls[0].clone();
    println!("\n{}", call.detail);
    assert_eq!((call.outcome, call.detail.as_str()), (Outcome::Executed, "Booked a table for 4."));
    bench.close().await;
    Ok(())
}
