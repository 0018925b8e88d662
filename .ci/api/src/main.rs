//! Lists a crate's public items from its rustdoc JSON, as lines that only a breaking change takes away.

use public_api::tokens::Token;
use rustdoc_types::{Crate, Id, ItemEnum, StructKind};
use std::collections::BTreeSet;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of the rustdoc JSON")?;
    let krate: Crate = serde_json::from_str(&std::fs::read_to_string(&path)?)?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let mut lines = BTreeSet::new();
    let mut owner = String::new();
    for item in api.items() {
        let mut line = signature(&item.tokens().collect::<Vec<_>>());
        let kind = |id: Option<Id>| Some(&krate.index.get(&id?)?.inner);
        match (kind(Some(item.id())), kind(item.parent_id())) {
            // To gain an auto trait breaks nobody.
            (Some(ItemEnum::Impl(inner)), _) if inner.is_negative => continue,
            // A type's impls are listed after it, and its name alone is the same in each module.
            (Some(ItemEnum::Impl(_)), _) => line = format!("{owner}: {line}"),
            // The trait fixes these.
            (Some(ItemEnum::Function(_)), Some(ItemEnum::Impl(of))) if of.trait_.is_some() => {
                continue;
            }
            (Some(ItemEnum::Struct(_) | ItemEnum::Enum(_) | ItemEnum::Trait(_)), _) => {
                owner = line
                    .split([' ', '<'])
                    .find(|word| word.contains("::"))
                    .unwrap_or_default()
                    .into();
            }
            _ => {}
        }
        if let Some(members) = closed_members(&krate, item.id()) {
            lines.insert(format!("{line} has only: {}", members.join(", ")));
        }
        lines.insert(line);
    }
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// The item without what no caller can see: the names of arguments, and the modules that the types
/// in it were declared in.
fn signature(tokens: &[&Token]) -> String {
    let is_impl = tokens.first().is_some_and(|first| first.text() == "impl");
    let (mut text, mut is_own_path, mut depth) = (String::new(), !is_impl, 0);
    let mut rest = tokens;
    while let Some((token, after)) = rest.split_first() {
        let next = after.first().map_or("", |next| next.text());
        rest = after;
        match token {
            Token::Identifier(_) if next == "::" && !is_own_path => rest = &after[1..],
            Token::Identifier(_) if next == ":" && depth > 0 => rest = &after[2..],
            _ => text += token.text(),
        }
        if let Token::Symbol(symbol) = token {
            is_own_path &= symbol == "::";
            depth += symbol.matches('(').count() as i32 - symbol.matches(')').count() as i32;
        }
    }
    text
}

/// What a user must name in full: the variants of an exhaustive enum, the fields of a struct that can be
/// written out, or the required items of a trait. One more would break them.
fn closed_members(krate: &Crate, id: Id) -> Option<Vec<&str>> {
    let item = krate.index.get(&id)?;
    if item.attrs.iter().any(|attribute| attribute.contains("non_exhaustive")) {
        return None;
    }
    let members = match &item.inner {
        ItemEnum::Enum(inner) => &inner.variants,
        ItemEnum::Trait(inner) => &inner.items,
        ItemEnum::Struct(inner) => match &inner.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => fields,
            _ => return None,
        },
        _ => return None,
    };
    let required = members.iter().filter_map(|id| krate.index.get(id)).filter(|member| {
        !matches!(&member.inner, ItemEnum::Function(function) if function.has_body)
            && !matches!(&member.inner, ItemEnum::AssocConst { value: Some(_), .. })
    });
    required.map(|member| member.name.as_deref()).collect()
}
