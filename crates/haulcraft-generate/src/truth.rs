//! The description is true of what the library really reads and writes.

use haulcraft::description::{COMMAND, Declaration, EVENT, OUTCOME, QUERY, Shape, Type};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Economy, Query};
use serde_json::{Value, json};

use crate::protocol::{self, cases};
use crate::read;

fn fits(kind: Type, value: &Value) -> bool {
    let all =
        |inner: &Type| value.as_array().is_some_and(|it| it.iter().all(|it| fits(*inner, it)));
    match kind {
        Type::Any => true,
        Type::Flag => value.is_boolean(),
        Type::Text => value.is_string(),
        Type::Word(word) => value == word,
        Type::Number => value.is_number(),
        Type::Whole(..) | Type::Handle(_) => value.is_i64() || value.is_u64(),
        Type::Ref(_) => value.is_string() || value.is_u64(),
        Type::Nullable(inner) => value.is_null() || fits(*inner, value),
        Type::List(inner) | Type::Array(inner, ..) => all(inner),
        Type::OneOrList(inner) => all(inner) || fits(*inner, value),
        Type::Table(inner) => {
            value.as_object().is_some_and(|it| it.values().all(|it| fits(*inner, it)))
        }
        Type::Either(forms) => forms.iter().any(|form| fits(*form, value)),
        Type::Named(declare) => is_a(&declare(), value, ""),
        _ => unimplemented!("{kind:?}"),
    }
}

fn is_a(declaration: &Declaration, value: &Value, tag: &str) -> bool {
    match &declaration.shape {
        Shape::Alias(kind) => fits(*kind, value),
        Shape::Words(cases) => cases.iter().any(|case| *value == case.word),
        Shape::Tagged(tag, cases) => {
            cases.iter().any(|case| value[tag] == case.word && is_a(&case.declaration, value, tag))
        }
        Shape::Keyed(cases) => cases.iter().any(|case| is_a(&case.declaration, value, tag)),
        Shape::Record { open, .. } => {
            let (Some(table), fields) = (value.as_object(), declaration.fields()) else {
                return false;
            };
            let is_known = |key: &String| key == tag || fields.iter().any(|it| it.name == *key);
            (*open || table.keys().all(is_known))
                && fields.iter().all(|field| match table.get(&field.name) {
                    Some(value) => fits(field.kind, value) || !field.required && value.is_null(),
                    None => !field.required,
                })
        }
        _ => unimplemented!("{declaration:?}"),
    }
}

/// Asks every query of every object and name that it takes. Gives the words that were answered.
fn ask_everything(economy: &Economy) -> Vec<String> {
    let ask = |query: Value| economy.query(&serde_json::from_value::<Query>(query).ok()?).ok();
    let mut subjects = vec![json!(1)];
    let lists = ["containers", "actors", "benches", "robots", "pickups", "jobs", "ground"];
    for list in lists.into_iter().chain(["items", "recipes"]) {
        for each in ask(json!({ "get": list })).unwrap().as_array().unwrap().iter().take(3) {
            subjects.extend([
                each["id"].clone(),
                each["name"].clone(),
                json!({ "id": each["id"] }),
            ]);
        }
    }
    let mut answered = Vec::new();
    for query in cases(QUERY) {
        let mut forms = vec![json!({ "get": query.word })];
        for field in
            query.declaration.fields().iter().filter(|it| it.required || it.name == "actor")
        {
            let with = |form: &Value, subject: &Value| {
                let mut form = form.clone();
                form[&field.name] = subject.clone();
                form
            };
            let fitting = subjects.iter().filter(|subject| fits(field.kind, subject));
            forms = fitting.flat_map(|it| forms.iter().map(move |form| with(form, it))).collect();
        }
        for answer in forms.into_iter().filter_map(ask) {
            assert!(fits(protocol::answer(&query), &answer), "{}: {answer}", query.word);
            answered.push(query.word.clone());
        }
    }
    answered
}

#[test]
fn real_commands_outcomes_events_and_answers_are_as_described() {
    let seeds = "actors crafting effects items jobs lifecycle robots stacks walking".split(' ');
    let scenario = Scenario::from_toml(&read("fuzz/seeds/content/world.toml")).unwrap();
    let (mut answered, mut events) = (Vec::new(), 0);
    for seed in seeds {
        let mut economy = scenario.start(Options::new()).unwrap().economy().clone();
        for line in read(&format!("fuzz/seeds/commands/{seed}.jsonl")).lines() {
            let Ok(command) = haulcraft::Command::from_json(line) else { continue };
            assert!(fits(COMMAND, &json!(command)), "{line}");
            if let Ok(outcome) = economy.execute(&command) {
                assert!(fits(OUTCOME, &json!(outcome)), "{line}");
            }
            for event in Vec::from_iter(economy.drain_events()) {
                assert!(fits(EVENT, &economy.event_json(&event)), "{}", economy.event_json(&event));
                events += 1;
            }
        }
        answered.extend(ask_everything(&economy));
    }
    assert!(events > 100, "{events}");
    let unanswered = Query::WORDS.iter().filter(|word| !answered.iter().any(|it| it == *word));
    // That one needs the name of an effect.
    assert_eq!(Vec::from_iter(unanswered.filter(|word| **word != "effect")), [&""; 0]);
}
