use Outcome::*;

use crate::fixture::*;

const IN_MONEY: &str = r#"amount = { value = "args.amount", currency = "args.order_id.startsWith('X') ? 'eur' : 'usd'" }
title = "{args.order_id}: {amount}""#;

fn texts(amounts: &[Money]) -> Vec<&str> {
    amounts.iter().map(|it| it.text.as_str()).collect()
}

/// A desk with three refunds by rule in two currencies, one by a person, one that may have run and one that was rejected.
async fn busy_desk() -> Fixture {
    let desk = Fixture::with_rules(IN_MONEY).await;
    desk.change_config("'false'", "'args.amount > 100'");
    for (order, amount) in [("A1", 0.1), ("=A2+1", 0.2), ("X3", 7.0)] {
        assert_eq!(desk.refund(order, amount).await.outcome, Executed);
    }
    desk.decide(&desk.refund("A4", 1049.9).await, Decision::Approve).await;
    desk.decide(&desk.refund("A5", 500.0).await, Decision::Reject { reason: None }).await;
    desk.shop.will([refuses(504, "")]);
    desk.refund("A6", 30.0).await;
    desk
}

#[tokio::test]
async fn it_adds_up_by_day_and_currency_and_outlives_its_chats() {
    let desk = busy_desk().await;
    let ledger = |filter: LedgerFilter| desk.bench.ledger(&filter, PageRequest { offset: 0, limit: 2 }).unwrap();
    let all = ledger(LedgerFilter::default());
    assert_eq!((all.count, texts(&all.totals), all.rows.next), (5, vec!["€7.00", "$1,050.20"], Some(2)));
    let [unknown, signed] = &all.rows.items[..] else { panic!("{all:?}") };
    assert!(
        unknown.outcome == OutcomeUnknown && unknown.by == Signer::Rule && matches!(signed.by, Signer::Person { .. })
    );
    assert_eq!(ledger(LedgerFilter { only_unseen: true, ..LedgerFilter::default() }).count, 4);
    assert_eq!(ledger(LedgerFilter { tool: Some("lookup".into()), ..LedgerFilter::default() }).count, 0);

    desk.bench.delete_session(signed.session.as_ref().unwrap()).await.unwrap();
    desk.database().execute("UPDATE sent_calls SET at = 1700049600000 WHERE title LIKE 'A4%'", []).unwrap();
    let all = ledger(LedgerFilter::default());
    let (today, earlier) = (&all.days[0], all.days.last().unwrap());
    assert_eq!((today.in_doubt, texts(&earlier.totals)), (1, vec!["$1,049.90"]));
    let day = Some(earlier.day.clone());
    let row = ledger(LedgerFilter { from: day.clone(), to: day, ..LedgerFilter::default() }).rows.items.pop().unwrap();
    assert_eq!((row.title.unwrap(), row.session), ("A4: $1,049.90".into(), None));

    let wrong = LedgerFilter { from: Some("15/11/2023".into()), ..LedgerFilter::default() };
    assert!(desk.bench.ledger(&wrong, PageRequest::ALL).unwrap_err().message.contains("written as 2025-01-31"));
}

#[tokio::test]
async fn in_its_csv_amounts_are_numbers_and_all_else_is_text() {
    let (desk, mut bytes) = (busy_desk().await, vec![]);
    assert_eq!(desk.bench.write_ledger(&LedgerFilter::default(), &mut bytes).unwrap(), 5);
    let rows = csv::Reader::from_reader(&bytes[..]).into_records().map(Result::unwrap);
    assert_eq!(
        rows.map(|row| [3, 4, 5, 6].map(|at| &row[at]).join("|")).collect::<Vec<_>>(),
        [
            "A1: $0.10|0.1|USD|",
            "'=A2+1: $0.20|0.2|USD|",
            "X3: €7.00|7|EUR|",
            "A4: $1,049.90|1049.9|USD|",
            "A6: $30.00||USD|30",
        ]
    );
}
