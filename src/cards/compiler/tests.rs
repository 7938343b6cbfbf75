use super::grammar::{self, ENGLISH, Item};

#[test]
fn every_hole_names_a_category_and_every_category_is_used() {
    fn holes(items: &'static [Item]) -> Vec<&'static str> {
        let of = |item: &'static Item| match item {
            Item::Hole(name) => vec![grammar::category(name)],
            Item::OneOf(alternatives) | Item::Ahead { alternatives, .. } => {
                alternatives.iter().flat_map(|items| holes(items)).collect()
            }
            _ => vec![],
        };
        items.iter().flat_map(of).collect()
    }
    let used: Vec<_> = ENGLISH.values().flatten().flat_map(|p| holes(&p.items)).collect();
    let mut missing: Vec<_> = used.iter().filter(|name| !ENGLISH.contains_key(**name)).collect();
    missing.sort();
    missing.dedup();
    assert_eq!(
        missing,
        [&"digits", &"end", &"namesake", &"repetition", &"token", &"word"],
        "only these are built in"
    );
    let mut unused: Vec<_> = ENGLISH.keys().filter(|name| !used.contains(name)).collect();
    unused.sort();
    assert_eq!(
        unused,
        [&"half", &"option", &"standing-text", &"text"],
        "only these start a reading"
    );
}
