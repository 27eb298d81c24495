//! The catalogue has every message, in every language.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use xreversi_session::Lesson;
use xreversi_session::messages::{Language, Message, Vocabulary};

macro_rules! catalogue {
    ($tag:literal) => {
        concat!(
            include_str!(concat!("../../locales/", $tag, "/session.ftl")),
            include_str!(concat!("../../locales/", $tag, "/lessons.ftl")),
        )
    };
}

/// Each id with the variables that its message uses.
fn entries(source: &str) -> BTreeMap<String, BTreeSet<String>> {
    let resource = fluent_syntax::parser::parse(source).unwrap();
    let entry = |entry: &Entry<&str>| {
        let Entry::Message(message) = entry else { return None };
        let tree = format!("{:?}", message.value);
        let uses = tree.split("VariableReference { id: Identifier { name: \"").skip(1);
        Some((
            message.id.name.into(),
            uses.map(|it| it.split('"').next().unwrap().into()).collect(),
        ))
    };
    let all: Vec<_> = resource.body.iter().filter_map(entry).collect();
    let by_id: BTreeMap<_, _> = all.iter().cloned().collect();
    assert_eq!(by_id.len(), all.len(), "an id is there twice");
    by_id
}

#[test]
fn japanese_has_every_message_and_asks_for_no_other_argument() {
    let (english, japanese) = (entries(catalogue!("en")), entries(catalogue!("ja")));
    assert_eq!(Vec::from_iter(english.keys()), Vec::from_iter(japanese.keys()));
    assert_eq!(english["played"].len(), 2);
    for (id, variables) in japanese {
        assert!(variables.iter().all(|it| english[&id].contains(it) || it == "key"), "{id}");
    }
}

#[test]
fn the_catalogue_has_just_the_messages_that_the_code_names() {
    let code = concat!(
        include_str!("../../src/messages/coaching.rs"),
        include_str!("../../src/messages/drills.rs"),
        include_str!("../../src/messages/library.rs"),
        include_str!("../../src/messages/message.rs"),
        include_str!("../../src/messages/narrator.rs"),
        include_str!("../../src/messages/news.rs"),
        include_str!("../../src/messages/vocabulary.rs"),
    );
    let mut unused = entries(catalogue!("en"));
    for call in
        ["message!(", " at(", "counted(", "some("].iter().flat_map(|it| code.split(it).skip(1))
    {
        let Some(id) = call.trim_start().strip_prefix('"').and_then(|it| it.split('"').next())
        else {
            continue;
        };
        assert!(unused.contains_key(id), "{id}");
    }
    for lesson in Lesson::all() {
        for part in ["title", "teaching", "task", "moral"] {
            assert!(
                unused.remove(&format!("lesson-{}-{part}", lesson.name())).is_some(),
                "{lesson:?}"
            );
        }
    }
    unused.retain(|id, _| !code.contains(&format!("\"{id}\"")));
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn an_opening_has_its_japanese_name_or_else_its_english_one() {
    let names =
        ["Leader's Tiger", "Bhagat"].map(|it| Vocabulary::opening(it).text(Language::Japanese));
    assert_eq!(names, ["リーダーズタイガー", "Bhagat"]);
}

#[test]
fn someones_text_stays_text() {
    assert_eq!(Message::verbatim("{ $text }\u{1b}").to_string(), "{ $text }␛");
}
