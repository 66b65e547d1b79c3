//! What counts towards a limit.

use Outcome::*;

use crate::fixture::*;

const CAP: &str = "limits = [{ says = 'Cap.', sum = 'args.amount', per = 'args.order_id', within = '1h', max = 20 }]";
const HOUR: i64 = 3_600_000;

fn why(call: &CallView) -> &str {
    &call.briefing.checks.last().unwrap().why
}

#[tokio::test]
async fn a_call_counts_unless_it_is_proven_to_have_done_nothing() {
    let desk = Fixture::with_rules(CAP).await;
    desk.shop.will([refuses(400, "No."), refuses(409, "Perhaps."), refuses(504, "")]);
    assert_eq!(desk.refund("4471", 1.0).await.outcome, ExecutionFailed);
    assert_eq!(desk.refund("4471", 2.0).await.outcome, ExecutionFailed);
    let unknown = desk.refund("4471", 15.0).await;
    assert_eq!(why(&desk.refund("#4471", 4.0).await), "With 17 before, this makes 21. The limit is 20.");

    let resent = desk.decide(&unknown, Decision::Resend).await.calls.remove(0);
    assert_eq!((resent.outcome, why(&resent)), (Executed, "With 2 before, this makes 17. The limit is 20."));
    assert_eq!(desk.refund("4471", 3.0).await.outcome, Executed);
}

#[tokio::test]
async fn an_earlier_call_of_unknown_size_asks_and_a_negative_one_makes_no_room() {
    let desk = Fixture::with_rules(CAP).await;
    desk.change_config(r#"["order_id", "amount"]"#, r#"["order_id"]"#);
    desk.model.will([calls(&[("refund", json!({"order_id": "4471"}))]), says("Done.")]);
    desk.decide(desk.say("Refund all of order 4471.").await.waiting(), Decision::Approve).await;
    assert_eq!(
        why(&desk.refund("4471", 1.0).await),
        "It cannot be worked out: it is not known what 1 earlier call added."
    );

    assert_eq!(desk.decide(&desk.refund("4472", -50.0).await, Decision::Approve).await.calls[0].outcome, Executed);
    assert_eq!(why(&desk.refund("4472", 21.0).await), "This is 21, and the limit is 20.");
}

#[tokio::test]
async fn a_new_limit_counts_earlier_calls_by_their_stored_facts() {
    let desk = Fixture::with_rules("facts.order = { tool = 'lookup' }").await;
    let of_customer = |id: &str| answers(json!({"customer": id}));
    desk.shop.will([of_customer("C1"), ok(), of_customer("C2"), ok(), of_customer("C1")]);
    desk.bench.delete_session(&desk.refund("4471", 5.0).await.session).await.unwrap();
    desk.change_config(
        "[tools.lookup]",
        "limits = [{ says = 'One.', per = 'facts.order.customer', max = 1 }]\n[tools.lookup]",
    );
    assert_eq!(desk.refund("4472", 6.0).await.outcome, Executed);
    assert_eq!(why(&desk.refund("4473", 7.0).await), "This is call 2, and the limit is 1.");
}

#[tokio::test]
async fn a_free_tool_can_have_a_limit_and_stays_out_of_the_ledger() {
    let desk = Fixture::open().await;
    desk.change_config(
        "approval = \"never\"",
        "approval = 'never'\nlimits = [{ says = 'Two.', max = 2, otherwise = 'deny' }]",
    );
    desk.model.will([calls(&[(); 3].map(|()| ("lookup", json!({})))), says("Done.")]);
    assert_eq!(desk.say("Look.").await.state().1, [Executed, Executed, Rejected]);
    assert_eq!(desk.bench.ledger(&LedgerFilter::default(), PageRequest::ALL).unwrap().count, 0);
}

/// Past calls are written with times before and after the start of the limit's period, in any order.
#[tokio::test]
async fn the_running_total_equals_a_plain_sum_whatever_happens_to_past_calls() {
    let desk = Fixture::with_rules(&CAP.replace("max = 20", "max = 0")).await;
    let store = countersign_store::Store::open(&desk.home.database()).unwrap();
    let mut random = fastrand::Rng::with_seed(16);
    let mut past = std::collections::HashMap::new();
    for round in 0..12 {
        let change = |tx: &countersign_store::Tx| {
            for _ in 0..if round % 4 == 0 { 2500 } else { 8 } {
                let call = CallId::from(&format!("past{}", random.u32(..6000)));
                if random.u8(..4) == 0 {
                    past.remove(&call);
                    tx.delete_sent_call("refund", &call)?;
                    continue;
                }
                let (order, cents, hours) =
                    (random.u8(..2), random.i64(1..500), random.choice([-3, -2, 0, 5]).unwrap());
                past.insert(call.clone(), (order, cents, hours));
                tx.save_sent_call(&countersign_store::SentCall {
                    call,
                    session: SessionId::from("past"),
                    tool: "refund".into(),
                    at: countersign_runtime::now() + hours * HOUR,
                    outcome: Executed,
                    signer: Some(Signer::Rule),
                    amount: None,
                    title: None,
                    arguments: json!({"order_id": format!("W{order}"), "amount": cents as f64 / 100.0}).to_string(),
                    facts: vec![],
                })?;
            }
            Ok(())
        };
        store.write(countersign_store::Durability::Crash, change).unwrap();
        let cents: i64 = past.values().filter(|(order, _, hours)| *order == 1 && *hours >= 0).map(|it| it.1).sum();
        let call = desk.refund("W1", 1.0).await;
        assert!(why(&call).starts_with(&format!("With {} before", cents as f64 / 100.0)), "{cents}: {}", why(&call));
    }
}

#[tokio::test]
async fn a_total_survives_a_renamed_fact_and_a_lookup_that_was_down() {
    let limit = "limits = [{ says = 'Cap.', sum = 'args.amount', per = 'facts.order.customer', max = 100, otherwise = 'deny' }]";
    let desk = Fixture::with_rules(&format!("facts.order = {{ tool = 'lookup' }}\n{limit}")).await;
    let of_customer = |id: &str| answers(json!({"customer": id}));
    desk.shop.will([of_customer("C1"), ok(), of_customer("C1"), refuses(503, ""), refuses(503, ""), ok()]);
    desk.refund("4471", 90.0).await;
    desk.change_config("facts.order", "facts.purchase");
    assert_eq!(desk.refund("4472", 95.0).await.outcome, Rejected);

    assert_eq!(desk.decide(&desk.refund("4473", 80.0).await, Decision::Approve).await.calls[0].outcome, Executed);
    desk.shop.will([of_customer("C2"), of_customer("C2")]);
    assert!(why(&desk.refund("4474", 30.0).await).contains("approved while its lookup failed"));
    assert_eq!(desk.refund("4475", 20.0).await.outcome, Executed);
}
