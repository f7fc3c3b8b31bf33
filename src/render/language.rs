//! The texts of every phrase in each language, and the functions that they may call.

use std::borrow::Cow;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};

use super::figures::number;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[value(name = "en")]
    English,
    #[value(name = "zh", aliases = ["zh-CN", "zh_CN"])]
    Chinese,
}

type Function = for<'a> fn(&[FluentValue<'a>]) -> Option<String>;

const FUNCTIONS: [(&str, Function); 6] = [
    // COUNT($n, "pause"), COUNT($n, "flush", "flushes"): `1 pause`, `3 flushes`.
    ("COUNT", |values| Some(format!("{} {}", number(amount(values)?), noun(values)?))),
    // The same without the number.
    ("NOUN", noun),
    // `once`, `twice`, `3 times`.
    ("TIMES", |values| {
        Some(match amount(values)? {
            1 => "once".into(),
            2 => "twice".into(),
            times => format!("{} times", number(times)),
        })
    }),
    ("KNOWN", |values| Some(yes_or_no(!matches!(values.first()?, FluentValue::None)))),
    // Whether two values read the same.
    ("SAME", |values| Some(yes_or_no(text(values, 0)? == text(values, 1)?))),
    ("CAPITALISED", |values| {
        let mut characters = text(values, 0)?.chars();
        Some(characters.next()?.to_uppercase().chain(characters).collect())
    }),
];

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle(Language::English, |text| unwrapped(text, " ")));
static CHINESE: LazyLock<Bundle> = LazyLock::new(|| bundle(Language::Chinese, |text| unwrapped(text, "")));

impl Language {
    /// All of its `.ftl` files, joined by `build.rs`.
    pub fn texts(self) -> &'static str {
        match self {
            Self::English => include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
            Self::Chinese => include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")),
        }
    }

    /// By BCP 47.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-Hans",
        }
    }

    /// What stands between the items of a list.
    pub fn comma(self) -> &'static str {
        match self {
            Self::English => ", ",
            Self::Chinese => "、",
        }
    }

    /// `id` is `message` or `message.attribute`.
    pub fn format(self, id: &str, args: &FluentArgs<'_>) -> Result<String, Vec<FluentError>> {
        let bundle: &Bundle = match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        };
        let pattern = match id.split_once('.') {
            Some((message, attribute)) => {
                bundle.get_message(message).and_then(|message| Some(message.get_attribute(attribute)?.value()))
            }
            None => bundle.get_message(id).and_then(|message| message.value()),
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern.ok_or(Vec::new())?, Some(args), &mut errors).into_owned();
        if errors.is_empty() { Ok(text) } else { Err(errors) }
    }
}

fn bundle(language: Language, unwrap: fn(&str) -> Cow<'_, str>) -> Bundle {
    let mut bundle = FluentBundle::new_concurrent(vec![language.tag().parse().expect("a language")]);
    // Its marks of direction would be printed.
    bundle.set_use_isolating(false);
    bundle.set_transform(Some(unwrap));
    bundle.set_formatter(Some(|value, _| amount(std::slice::from_ref(value)).map(number)));
    for (name, function) in FUNCTIONS {
        let added = bundle.add_function(name, move |values, _| function(values).map_or(FluentValue::Error, Into::into));
        added.expect("each function has its own name");
    }
    let texts = FluentResource::try_new(language.texts().into()).expect("a test parses the texts");
    bundle.add_resource(texts).expect("a test holds that no id is taken twice");
    bundle
}

/// The texts are wrapped to fit their files, and the writers wrap them anew.
fn unwrapped<'a>(text: &'a str, for_a_line_end: &str) -> Cow<'a, str> {
    if text.contains('\n') { text.replace('\n', for_a_line_end).into() } else { text.into() }
}

fn amount(values: &[FluentValue<'_>]) -> Option<u64> {
    match values.first()? {
        FluentValue::Number(number) => Some(number.value as u64),
        _ => None,
    }
}

fn text<'a>(values: &'a [FluentValue<'_>], index: usize) -> Option<&'a str> {
    match values.get(index)? {
        FluentValue::String(text) => Some(text),
        _ => None,
    }
}

fn noun(values: &[FluentValue<'_>]) -> Option<String> {
    let one = text(values, 1)?;
    Some(if amount(values)? == 1 { one.into() } else { text(values, 2).map_or(format!("{one}s"), Into::into) })
}

fn yes_or_no(holds: bool) -> String {
    if holds { "yes" } else { "no" }.into()
}
