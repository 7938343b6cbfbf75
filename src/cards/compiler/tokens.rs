//! Finding the card that a text means by "a 2/1 Mechanical Dragonling" or "a Fireball".

use std::collections::BTreeMap;

use enumset::EnumSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::words;
use crate::cards::import::Printing;
use crate::cards::{Keyword, Kind, Mechanic};

/// What the ids of reprints begin with.
const REPRINTS: [&str; 3] = ["CORE_", "Core_", "VAN_"];
/// The most words in a name.
const LONGEST_NAME: usize = 6;

/// A card with the words of its name.
struct Entry<'a> {
    card: &'a Printing,
    name: Vec<String>,
}

/// The cards of an edition, by id and by name.
pub(super) struct Catalogue<'a> {
    by_id: BTreeMap<&'a str, Entry<'a>>,
    by_dbf: FxHashMap<u32, &'a Printing>,
    /// By the first three letters of the name, which a plural leaves alone.
    by_initials: FxHashMap<String, Vec<&'a str>>,
    /// The Lackeys and the Spare Parts.
    series: FxHashMap<String, Vec<&'a str>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(cards: &'a [Printing]) -> Self {
        let cards = || cards.iter().filter(|card| card.kind != Kind::Enchantment);
        let entry =
            |card: &'a Printing| (&*card.id, Entry { card, name: words::split(&card.name) });
        let by_id: BTreeMap<_, _> = cards().map(entry).collect();
        let mut by_initials = FxHashMap::<_, Vec<_>>::default();
        for (id, entry) in &by_id {
            by_initials.entry(initials(&entry.name)).or_default().push(*id);
        }
        let series = [Mechanic::Lackey, Mechanic::SparePart].map(|label| {
            let mut names = FxHashSet::default();
            let members = cards().filter(|card| {
                let is_token = !card.mechanics.contains(Mechanic::Collectible);
                is_token && card.mechanics.contains(label) && names.insert(&card.name)
            });
            (label.to_string(), members.map(|card| &*card.id).collect())
        });
        let by_dbf = cards().map(|card| (card.dbf, card)).collect();
        Self { by_id, by_dbf, by_initials, series: series.into_iter().collect() }
    }

    pub fn get(&self, id: &str) -> Option<&'a Printing> {
        self.by_id.get(id).map(|entry| entry.card)
    }

    /// A card with those that the data ties to it.
    pub fn family(&'a self, card: &'a Printing) -> Family<'a> {
        let original = card.original.and_then(|dbf| self.by_dbf.get(&dbf));
        let mut stems = vec![stem(&card.id), stem(unprefixed(&card.id))];
        stems.extend(original.map(|original| stem(&original.id)));
        stems.dedup();
        let related = card.related.and_then(|dbf| self.by_dbf.get(&dbf));
        let related = related.and_then(|related| self.by_id.get(&*related.id));
        let with_stem = |root: &'a str| {
            let following =
                self.by_id.range(root..).take_while(move |(id, _)| id.starts_with(root));
            following.filter(move |(id, _)| stem(id) == root).map(|(_, entry)| entry)
        };
        let relatives = stems.into_iter().flat_map(with_stem).chain(related).collect();
        Family { catalogue: self, card, relatives }
    }
}

fn initials(name: &[String]) -> String {
    name.first().map(|word| word.chars().take(3).collect()).unwrap_or_default()
}

fn unprefixed(id: &str) -> &str {
    REPRINTS.iter().find_map(|prefix| id.strip_prefix(prefix)).unwrap_or(id)
}

/// An id up to the end of its number: `EX1_165` for `EX1_165t1`.
fn stem(id: &str) -> &str {
    let number = id.match_indices('_').map(|(at, _)| at + 1);
    let mut number = number.filter(|&at| id[at..].starts_with(|c: char| c.is_ascii_digit()));
    let Some(start) = number.next() else { return id };
    let length = id[start..].find(|c: char| !c.is_ascii_digit());
    length.map_or(id, |length| &id[..start + length])
}

/// Whether its id is such as the halves of a Choose One have.
pub(super) fn is_half(card: &Printing) -> bool {
    matches!(&card.id[stem(&card.id).len()..], "a" | "b" | "A" | "B")
}

/// A card, as a point from which to look for others.
pub(super) struct Family<'a> {
    catalogue: &'a Catalogue<'a>,
    card: &'a Printing,
    /// The cards that share its id's number or that it points to, the nearest first.
    relatives: Vec<&'a Entry<'a>>,
}

impl<'a> Family<'a> {
    /// Whether any card of the edition has this id.
    pub fn knows(&self, id: &str) -> bool {
        self.catalogue.get(id).is_some()
    }

    /// The other cards of the family, the nearest first.
    pub fn relatives(&self) -> impl Iterator<Item = &'a Printing> {
        self.relatives.iter().map(|entry| entry.card).filter(|card| card.id != self.card.id)
    }

    /// Each card that the first words can mean, with how many words that takes, longest first.
    pub fn named_by(&self, words: &[String]) -> Vec<(usize, &'a Printing)> {
        let (cost, rest) = cost(words);
        let (body, rest) = body(rest);
        let mut found = Vec::new();
        for length in (0..=rest.len().min(LONGEST_NAME)).rev() {
            let (name, after) = rest.split_at(length);
            let (keywords, last) = keywords(after);
            let fits = |card: &Printing| {
                card.stats.keywords.is_superset(keywords)
                    && !(self.card.mechanics.contains(Mechanic::ChooseOne) && is_half(card))
                    && cost.is_none_or(|cost| cost == card.stats.cost)
                    && body.is_none_or(|body| body == (card.stats.attack, card.stats.health))
            };
            let described = || body.and_then(|_| self.described(name, &fits));
            let near = || self.named(name, &fits, self.relatives.iter().copied());
            let far = || {
                let ids = self.catalogue.by_initials.get(&initials(name))?;
                self.named(name, &fits, ids.iter().map(|id| &self.catalogue.by_id[id]))
            };
            let card = near().or_else(described).or_else(far);
            found.extend(card.map(|card| (words.len() - last.len(), card)));
        }
        found
    }

    /// A minion that the first words name, where any printing will do.
    pub fn namesake(&self, words: &[String]) -> Option<(usize, &'a Printing)> {
        let ids = self.catalogue.by_initials.get(&initials(words))?;
        let namesakes = ids.iter().map(|id| &self.catalogue.by_id[id]).filter(|entry| {
            let said = words.get(..entry.name.len());
            entry.card.kind == Kind::Minion && said.is_some_and(|said| is_called(&entry.name, said))
        });
        let first = namesakes.min_by_key(|entry| entry.card.dbf)?;
        Some((first.name.len(), first.card))
    }

    /// How many of the first words only repeat the text of the card with this id.
    pub fn repeats(&self, id: &str, words: &[String]) -> usize {
        const JOINTS: [&str; 9] = ["\"", ",", "a", "an", "and", "it", "is", "are", "this"];
        let own = self.catalogue.get(id).map(words::of_card).unwrap_or_default();
        let is_known = |word: &&String| {
            JOINTS.contains(&word.as_str())
                || own.iter().any(|own| words::inflects(own, word) || words::inflects(word, own))
        };
        if own.is_empty() { 0 } else { words.iter().take_while(is_known).count() }
    }

    /// The tokens with this label, as a script lists them.
    pub fn series(&self, label: Mechanic) -> Option<String> {
        Some(self.catalogue.series.get(&label.to_string())?.join(" or "))
    }

    fn named(
        &self,
        name: &[String],
        fits: &dyn Fn(&Printing) -> bool,
        among: impl Iterator<Item = &'a Entry<'a>>,
    ) -> Option<&'a Printing> {
        let namesakes = among.filter(|entry| is_called(&entry.name, name) && fits(entry.card));
        self.nearest(namesakes.map(|entry| entry.card).collect())
    }

    /// A token of the family that a text calls by its type or by a part of its name.
    fn described(&self, noun: &[String], fits: &dyn Fn(&Printing) -> bool) -> Option<&'a Printing> {
        let answers = |Entry { card, name }: &Entry<'_>| {
            let mut types =
                card.races.iter().map(|race| race.to_string()).chain([card.kind.to_string()]);
            noun.is_empty()
                || name.windows(noun.len()).any(|part| is_called(part, noun))
                || types.any(|word| is_called(&[word], noun))
        };
        let tokens = self.relatives.iter().filter(|entry| {
            let card = entry.card;
            let is_token =
                card.id != self.card.id && !card.mechanics.contains(Mechanic::Collectible);
            is_token && fits(card) && answers(entry)
        });
        self.nearest(tokens.map(|entry| entry.card).collect())
    }

    /// The likeliest of some cards, unless one that differs from it is as likely.
    fn nearest(&self, mut cards: Vec<&'a Printing>) -> Option<&'a Printing> {
        let series = |id: &str| id.split('_').next().map(str::to_owned);
        let distance = |card: &Printing| {
            let is_reprint = unprefixed(&card.id) != card.id;
            (
                card.kind == Kind::Hero,
                card.id == self.card.id,
                Some(card.dbf) != self.card.related,
                !card.id.starts_with(&self.card.id),
                (card.set == "VANILLA") != (self.card.set == "VANILLA"),
                is_reprint && card.set != "VANILLA" && stem(&card.id) != stem(&self.card.id),
                card.set != self.card.set,
                !card.mechanics.contains(Mechanic::Collectible),
                !matches!(&*card.set, "LEGACY" | "EXPERT1"),
                series(&card.id) != series(&self.card.id),
            )
        };
        cards.sort_by_key(|card| (distance(card), card.dbf));
        let (best, others) = cards.split_first()?;
        let face = |card: &Printing| (card.kind, card.stats, card.races, card.text_hash());
        let mut rivals = others.iter().filter(|other| distance(other) == distance(best));
        (best.kind != Kind::Hero && rivals.all(|rival| face(rival) == face(best))).then_some(*best)
    }
}

fn is_called(name: &[String], words: &[String]) -> bool {
    name.len() == words.len() && name.iter().zip(words).all(|(a, b)| words::inflects(a, b))
}

/// Takes a cost such as `1-Cost`.
fn cost(words: &[String]) -> (Option<i16>, &[String]) {
    match words {
        [cost, dash, word, rest @ ..] if dash == "-" && word == "cost" => {
            cost.parse().map_or((None, words), |cost| (Some(cost), rest))
        }
        _ => (None, words),
    }
}

/// Takes an Attack and Health such as `2/1`.
fn body(words: &[String]) -> (Option<(i16, i16)>, &[String]) {
    match words {
        [attack, slash, health, rest @ ..] if slash == "/" => {
            attack.parse().ok().zip(health.parse().ok()).map_or((None, words), |b| (Some(b), rest))
        }
        _ => (None, words),
    }
}

/// Takes a list such as `with Rush and Divine Shield`.
fn keywords(mut words: &[String]) -> (EnumSet<Keyword>, &[String]) {
    let mut keywords = EnumSet::new();
    loop {
        let joints: &[&str] = if keywords.is_empty() { &["with"] } else { &[",", "and"] };
        let start = words.iter().take_while(|word| joints.contains(&word.as_str())).count();
        let said = |keyword: Keyword| {
            let spelling = words::split(&keyword.to_string());
            Some((keyword, words[start..].strip_prefix(&*spelling)?))
        };
        let next = (start > 0).then(|| EnumSet::all().iter().find_map(said)).flatten();
        let Some((keyword, rest)) = next else { return (keywords, words) };
        keywords |= keyword;
        words = rest;
    }
}
