use crate::fixture::*;

const TICKET: &str = r#"{"type": "object", "required": ["urgent"], "properties": {"urgent": {"type": "boolean"}}}"#;

async fn answering(schema: &str) -> Fixture {
    let desk = Fixture::open().await;
    desk.change_config(r#"tools = ["refund", "lookup"]"#, &format!("output_schema = '{schema}'"));
    desk
}

fn answer(seen: &Seen) -> AnswerView {
    seen.turn.steps.last().unwrap().answer.clone().expect("it has answered")
}

#[tokio::test]
async fn an_answer_is_repaired_twice_at_most_and_resume_grants_one_more_try() {
    let desk = answering(TICKET).await;
    let cut = stream(&[json!({"content": "{}"})], Some("length"));
    desk.model.will([says("Urgent!"), cut, says(r#"{"urgent": "very"}"#), says("```json\n{\"urgent\": true}\n```")]);
    let failed = desk.say("Fire.").await;
    assert!(failed.turn.error.unwrap().message.contains("3 answers in a row of support did not meet"));
    let repairs = failed.turn.steps.iter().map(|step| step.repair.as_deref().unwrap());
    assert!(
        repairs.zip(["not valid JSON", "cut off", "urgent: must be a boolean"]).all(|(told, why)| told.contains(why))
    );

    assert_eq!(answer(&desk.resume(&failed.session).await).json, "{\n  \"urgent\": true\n}");
    assert!(desk.last_told().await.contains("must be a boolean"));
}

#[tokio::test]
async fn a_server_that_refuses_the_format_is_not_asked_for_it_again() {
    let desk = answering(TICKET).await;
    desk.model.will([refuses(400, "Unknown field."), says(r#"{"urgent": true}"#), refuses(400, "No such model.")]);
    let seen = desk.say("Fire.").await;
    assert_eq!(seen.turn.status, Status::Done);
    assert!(desk.say_in(&seen.session, "More.").await.turn.error.unwrap().message.contains("No such model."));
    let bodies = desk.model.bodies().await;
    assert_eq!(bodies.iter().map(|it| it.get("response_format").is_some()).collect::<Vec<_>>(), [true, false, false]);
    assert!(bodies[1]["messages"][0]["content"].as_str().unwrap().contains(r#""required":["urgent"]"#));
}

#[tokio::test]
async fn a_list_is_a_table_whose_csv_has_no_formula() {
    let desk = answering("{}").await;
    let rows = r#"[{"who": {"name": "=1+1"}, "sum": -4.5}, {"sum": 12345678901234567890, "id": "007", "tags": ["a"]}]"#;
    desk.model.will([
        says(rows),
        says(&format!(r#"{{"rows": {rows}}}"#)),
        says(r#"{"a": "x,\"y\"", "b": null, "c": "4471"}"#),
    ]);
    for _ in 0..2 {
        let AnswerView { table, csv, .. } = answer(&desk.say("List.").await);
        assert_eq!(table.unwrap().rows, [["=1+1", "-4.5", "", ""], ["", "12345678901234567890", "007", "[\"a\"]"]]);
        assert!(
            csv.starts_with("\"who.name\",\"sum\",\"id\",\"tags\"\n\"'=1+1\",\"-4.5\",") && csv.contains("\"'007\""),
            "{csv}"
        );
    }
    let form = answer(&desk.say("One.").await);
    assert_eq!((form.table, form.csv.as_str()), (None, "\"a\",\"b\",\"c\"\n\"x,\"\"y\"\"\",\"\",\"4471\"\n"));
}
