//! Times limits and the ledger over 100,000 past calls: `cargo bench -p countersign-workbench --bench limits`.
//!
//! Each past call has a fact of 2 kB. All of them are from the last day, so each counts towards the daily limit.

use std::time::Instant;

use countersign_files::Home;
use countersign_protocol::{LedgerFilter, PageRequest, Submission};
use countersign_store::{Durability, SentCall, Store};
use countersign_tools::{Arguments, Tool, money};
use countersign_types::{CallId, Fact, FrontEnd, Outcome, PLAYGROUND, Result, SessionId, Signer};
use countersign_workbench::Workbench;
use rust_decimal::Decimal;
use serde_json::json;

const ROUNDS: usize = 101;
const TARGET_MS: f64 = 5.0;

const CONFIG: &str = r#"
[tools.refund]
approval = { when = "args.amount > 100000" }
amount = { value = "args.amount / 100", currency = "USD" }
limits = [
    { says = "For each order.", sum = "args.amount", per = "args.order", max = 1e9 },
    { says = "In a day.", sum = "args.amount", within = "24h", max = 1e12 },
    { says = "For ever.", max = 1e9 },
]
"#;

#[tokio::main]
async fn main() -> Result<()> {
    let medians = [measure(1000).await?, measure(100_000).await?];
    assert!(medians[1] < TARGET_MS, "judging took over {TARGET_MS} ms");
    Ok(())
}

/// Prints the figures for a home with this many past calls, and returns the median time of judging a call.
async fn measure(count: u32) -> Result<f64> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("the target folder can be written");
    let home = Home::at(folder.path())?;
    std::fs::write(home.config(), CONFIG).expect("the home can be written");
    let refund = Tool::function("refund", "", |_: Arguments, _| async { Ok::<_, String>("Done.") });
    let bench = Workbench::open(home.clone(), FrontEnd::Library, vec![refund])?;
    fill(&Store::open(&home.database())?, count)?;

    let arguments =
        |round: usize, amount: usize| json!({"order": format!("ord_{}", round * 7), "amount": amount}).to_string();
    let submit = async |arguments| {
        bench
            .submit(Submission {
                agent: Some(PLAYGROUND.into()),
                tool: "refund".into(),
                arguments,
                ..Submission::default()
            })
            .await?
            .finished()
            .await
    };
    let first = timed(submit(arguments(0, 200_000))).await?;
    let waiting = bench.pending()?.remove(0).call.id;

    // A preview judges a call as the gate does, and has no write to wait for. A refund runs before each one.
    let (mut running, mut judging) = (vec![], vec![]);
    for round in 0..ROUNDS {
        running.push(timed(submit(arguments(round, 10_000 + round))).await?);
        judging.push(timed(bench.preview_edit(&waiting, &arguments(round, 500))).await?);
    }
    let filter = LedgerFilter::default();
    let page = timed(async { bench.ledger(&filter, PageRequest { offset: 0, limit: 100 }) }).await?;
    let export = timed(async { bench.write_ledger(&filter, &mut std::io::sink()) }).await?;
    assert_eq!(bench.ledger(&filter, PageRequest::ALL)?.count as usize, count as usize + ROUNDS);

    [&mut running, &mut judging].into_iter().for_each(|times| times.sort_by(f64::total_cmp));
    println!("{count} past calls, 3 limits");
    println!("  judging a call: median {:.2} ms, slowest {:.2} ms", judging[ROUNDS / 2], judging[ROUNDS - 1]);
    println!("  a whole call that runs by rule: median {:.2} ms", running[ROUNDS / 2]);
    println!("  the first call, which indexes the past ones: {first:.0} ms");
    println!("  a page of the ledger with its totals: {page:.0} ms; its CSV: {export:.0} ms");
    bench.close().await;
    Ok(judging[ROUNDS / 2])
}

async fn timed<T>(work: impl Future<Output = Result<T>>) -> Result<f64> {
    let began = Instant::now();
    work.await.map(|_| began.elapsed().as_secs_f64() * 1000.0)
}

fn fill(store: &Store, count: u32) -> Result<()> {
    let (mut random, now) = (fastrand::Rng::with_seed(16), countersign_runtime::now());
    let mut past_call = |number: u32| {
        let (order, cents) = (format!("ord_{}", random.u32(..count / 2)), random.i64(100..5000));
        let fields = (0..80).map(|it| (format!("field_{it}"), json!("some value")));
        SentCall {
            call: CallId::random(),
            session: SessionId::random(),
            tool: "refund".into(),
            at: now - i64::from(count - number) * 500,
            outcome: Outcome::Executed,
            signer: Some(Signer::Rule),
            amount: Some(money(Decimal::new(cents, 2), Some("USD"))),
            title: Some(format!("Refund {cents} cents on {order}")),
            arguments: json!({"order": order, "amount": cents}).to_string(),
            facts: vec![Fact {
                name: "order".into(),
                tool: "order".into(),
                arguments: json!({}),
                value: Ok(fields.collect()),
            }],
        }
    };
    store.write(Durability::Crash, |tx| (0..count).try_for_each(|number| tx.save_sent_call(&past_call(number))))
}
