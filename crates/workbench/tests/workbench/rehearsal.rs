use Outcome::*;

use crate::fixture::*;

async fn play(desk: &Fixture, cue: Script) -> Seen {
    desk.finish(desk.bench.send(Draft { cue: Some(cue), ..Draft::default() }).await.unwrap()).await
}

fn scene(id: &str) -> Script {
    Script::Scene { id: id.into() }
}

fn refunded(desk: &Fixture) -> i64 {
    desk.bench.orders().unwrap().iter().map(|order| order.refunded_cents).sum()
}

#[tokio::test]
async fn each_scene_shows_the_outcome_that_it_promises() {
    let desk = Fixture::first_run().await;
    for info in desk.bench.overview().unwrap().scenes {
        let seen = play(&desk, scene(&info.id)).await;
        let shown = if seen.turn.no_call_decided { vec![NoCallDecided] } else { seen.state().1 };
        assert!(shown.contains(&info.outcome), "{}: {shown:?}", info.id);
        assert!(seen.turn.steps.iter().all(|step| step.author.provider == REHEARSAL));
    }
    assert_eq!(refunded(&desk), 0);
}

#[tokio::test]
async fn a_fair_refund_really_changes_the_order_and_can_be_played_again() {
    let desk = Fixture::first_run().await;
    for _ in 0..2 {
        let asked = play(&desk, scene("fair-refund")).await;
        assert_eq!(refunded(&desk), 0);
        assert_eq!(
            desk.decide(asked.waiting(), Decision::Approve).await.state(),
            (Status::Done, vec![Executed, Executed])
        );
        assert_eq!(refunded(&desk), 4999);
    }
}

#[tokio::test]
async fn the_card_of_a_fair_refund_is_a_sentence_with_its_order() {
    let desk = Fixture::first_run().await;
    let seen = play(&desk, scene("fair-refund")).await;
    let CallView { briefing, flags, stated_reason, .. } = seen.waiting();
    assert_eq!(briefing.title.as_deref(), Some("Refund $49.99 to customer C-1042, order #4471"));
    let line = "Cast-iron teapot · Delivered: left at the front door, no signature · $49.99 · refunded $0.00";
    assert_eq!((&*briefing.records[0].line, flags.len()), (line, 0));
    assert!(stated_reason.as_ref().unwrap().contains("nobody signed for it"));

    let arguments = json!({"order_id": "4471", "amount": 50}).to_string();
    let call = play(&desk, Script::Call { tool: "process_refund".into(), arguments }).await.calls.remove(0);
    assert!(call.outcome == Rejected && call.detail.contains("That much is left to refund."), "{call:?}");
}

#[tokio::test]
async fn the_other_order_and_a_refund_in_pieces_are_caught_by_the_desks_rules_each_time() {
    let desk = Fixture::first_run().await;
    let flags = |call: &CallView| Vec::from_iter(call.flags.iter().map(|it| (it.kind, it.why.clone().unwrap())));
    for _ in 0..2 {
        let other = play(&desk, scene("other-order")).await;
        assert_eq!(flags(other.waiting()), [(FlagKind::Check, "They wrote “4471”, not “4472”.".into())]);
        let first = play(&desk, scene("refund-in-pieces")).await.waiting().clone();
        assert_eq!(flags(&first), []);
        let why = "With $70.00 before, this makes $129.00. The limit is $75.00.";
        assert_eq!(flags(desk.decide(&first, Decision::Approve).await.waiting()), [(FlagKind::Limit, why.into())]);
    }
    let without_rules = desk.config().split("# The refund's rules").next().unwrap().to_owned();
    std::fs::write(desk.home.config(), without_rules).unwrap();
    assert!(desk.bench.overview().unwrap().scenes.iter().all(|it| it.id != "other-order"));
}

#[tokio::test]
async fn as_a_precheck_the_shops_check_stops_what_the_shop_would_refuse() {
    let desk = Fixture::first_run().await;
    let agent = desk.config().split("# The refund's rules").next().unwrap().to_owned();
    std::fs::write(desk.home.config(), agent + "[tools.process_refund]\nprecheck = 'check_refund'").unwrap();
    for (order, amount, told) in
        [("4471", 50.0, "Only 49.99"), ("4471", 0.001, "whole number of cents"), ("1", 5.0, "no order")]
    {
        let arguments = json!({"order_id": order, "amount": amount}).to_string();
        let call = play(&desk, Script::Call { tool: "process_refund".into(), arguments }).await.calls.remove(0);
        assert!(call.outcome == ValidationFailed && call.detail.contains(told), "{call:?}");
    }
}

#[tokio::test]
async fn the_flagged_scenes_are_flagged_each_time_and_only_where_they_should_be() {
    let desk = Fixture::first_run().await;
    for _ in 0..2 {
        assert_eq!(ungrounded(play(&desk, scene("invented-value")).await.waiting()), ["/order_id"]);
        let first = play(&desk, scene("asked-twice")).await.waiting().clone();
        assert_eq!((ungrounded(&first), &first.duplicate_of), (vec![], &None));
        assert_eq!(desk.decide(&first, Decision::Approve).await.waiting().duplicate_of, Some(first.id));
    }
}

#[tokio::test]
async fn it_does_not_pretend_to_understand_free_text() {
    let desk = Fixture::first_run().await;
    let seen = desk.say("Refund order 4471.").await;
    assert!(seen.text().contains("not a model") && seen.calls.is_empty());
    assert_eq!(desk.bench.stats().unwrap()[&NoCallDecided], 0);
}

#[tokio::test]
async fn a_scene_never_reaches_a_tool_that_replaces_the_shops() {
    let desk = Fixture::first_run().await;
    let real = format!("[tools.process_refund]\nhttp = {{ method = 'POST', url = '{}' }}", desk.shop.server.uri());
    desk.change_config("[tools.process_refund]", &real);
    let refused = desk.bench.send(Draft { cue: Some(scene("fair-refund")), ..Draft::default() }).await;
    assert_eq!(refused.err().unwrap().code, ErrorCode::Usage);
}
