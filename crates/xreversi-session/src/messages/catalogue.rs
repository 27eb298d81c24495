//! The languages, and turning a message into text.

use std::fmt;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::settings::Language;

use super::message::{Argument, Message};

impl Language {
    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; 2];
        macro_rules! catalogue {
            ($tag:literal) => {
                (
                    $tag,
                    concat!(
                        include_str!(concat!("../../locales/", $tag, "/session.ftl")),
                        include_str!(concat!("../../locales/", $tag, "/lessons.ftl")),
                    ),
                )
            };
        }
        BUNDLES[self as usize].get_or_init(|| {
            let (tag, source) = match self {
                Self::English => catalogue!("en"),
                Self::Japanese => catalogue!("ja"),
            };
            let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
            // A terminal would show the marks that isolate an argument's direction.
            bundle.set_use_isolating(false);
            // A test holds the catalogue to having no errors.
            let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(it, _)| it);
            bundle.add_resource_overriding(resource);
            bundle
        })
    }
}

impl Message {
    /// In this language. A message that the catalogue lacks is its id.
    pub fn text(&self, language: Language) -> String {
        let (bundle, mut args) = (language.bundle(), FluentArgs::new());
        for (name, value) in &self.args {
            match value {
                Argument::Text(text) => args.set(*name, text.as_str()),
                Argument::Count(count) => args.set(*name, *count),
                Argument::Message(message) => args.set(*name, message.text(language)),
            }
        }
        match bundle.get_message(&self.id).and_then(|message| message.value()) {
            Some(pattern) => bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into(),
            None => self.id.to_string(),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Language::English))
    }
}
