//! Adding games, each of them once.

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::{History, Packed, games};
use crate::review::{Chronicle, Part, Summary};

/// What has become of a chronicle, with its game's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    /// It is a new game.
    Added(i64),
    /// It has more of a stored game: its end, or what followed a reconnect.
    Extended(i64),
    /// All of it was stored already.
    Known(i64),
}

impl Saved {
    /// The game's id.
    pub fn id(self) -> i64 {
        let (Self::Added(id) | Self::Extended(id) | Self::Known(id)) = self;
        id
    }
}

/// When a game ended, given a time by which its log had been written: a log has no dates.
pub fn date_of(chronicle: &Chronicle, written: Timestamp) -> Timestamp {
    let latest_at_that_time = || {
        let written = written.to_zoned_datetime(TimeZone::system());
        let time: Time = chronicle.time?.to_string().parse().ok()?;
        let same_day = written.with().time(time).build().ok()?;
        Some(if same_day > written { same_day.yesterday().ok()? } else { same_day }.timestamp())
    };
    latest_at_that_time().unwrap_or(written)
}

impl History {
    /// Stores all of these chronicles, each with when it ended, or else none of them. What is
    /// stored of a game only ever grows.
    pub fn save(&mut self, chronicles: &[(Chronicle, Timestamp)]) -> super::Result<Vec<Saved>> {
        self.change(|transaction| {
            chronicles.iter().map(|(chronicle, date)| save(transaction, chronicle, *date)).collect()
        })
    }
}

fn save(connection: &Connection, chronicle: &Chronicle, date: Timestamp) -> Result<Saved> {
    let Some(id) = find_game(connection, &chronicle.part)? else {
        let id = add_game(connection, chronicle, date)?;
        save_part(connection, id, chronicle, false)?;
        save_weights(connection, id, chronicle)?;
        return Ok(Saved::Added(id));
    };
    let stored = games::game(connection, id)?;
    let mut summary = stored.summary.clone();
    summary.absorb(&chronicle.summary);
    let has_ended = summary.result != stored.summary.result;
    let has_grown = save_part(connection, id, chronicle, has_ended)?;
    if summary.player != stored.summary.player {
        save_weights(connection, id, chronicle)?;
    }
    if summary != stored.summary {
        update_game(connection, id, &summary, if has_ended { date } else { stored.date })?;
    }
    Ok(if has_grown { Saved::Extended(id) } else { Saved::Known(id) })
}

fn find_game(connection: &Connection, part: &Part) -> Result<Option<i64>> {
    // Seeds can repeat, so two parts that are each played from the deal are two games.
    let query = "
        SELECT game FROM parts WHERE key = ?1
        UNION ALL SELECT game FROM parts WHERE key = ?2
        UNION ALL SELECT max(id) FROM games WHERE game_seed = ?3 AND (?4 > 0 OR NOT EXISTS (
            SELECT 1 FROM parts WHERE game = games.id AND first_turn = 0 AND moves > 1))";
    let keys = params![
        part.key as i64,
        part.follows.map(|key| key as i64),
        part.game_seed,
        part.first_turn
    ];
    connection.prepare_cached(query)?.query_row(keys, |row| row.get(0))
}

fn add_game(connection: &Connection, chronicle: &Chronicle, date: Timestamp) -> Result<i64> {
    let summary = &chronicle.summary;
    let id = connection
        .prepare_cached(
            "INSERT INTO games (date, mode, player, class, deck, opponent, went_first, turns, game_seed)
             VALUES (0, '', '', ?, '', '', ?, 0, ?)",
        )?
        .insert(params![summary.class, summary.went_first, chronicle.part.game_seed])?;
    update_game(connection, id, summary, date).map(|()| id)
}

/// Writes all that [`Summary::absorb`] can change.
fn update_game(connection: &Connection, id: i64, summary: &Summary, date: Timestamp) -> Result<()> {
    let Summary { mode, player, deck, opponent, result, turns, thinking, .. } = summary;
    let (nodes, seed) = thinking.map(|search| (search.nodes as i64, search.seed as i64)).unzip();
    let (player, result) = (player.to_string(), result.map(|result| result.to_string()));
    connection
        .prepare_cached(
            "UPDATE games SET (date, mode, player, deck, opponent, result, turns, nodes, seed)
             = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        )?
        .execute(params![
            date.as_second(),
            mode,
            player,
            deck,
            opponent,
            result,
            turns,
            nodes,
            seed,
            id
        ])
        .map(drop)
}

/// Returns whether the record has grown.
fn save_part(
    connection: &Connection,
    game: i64,
    chronicle: &Chronicle,
    has_ended: bool,
) -> Result<bool> {
    let Chronicle { part, decks, record, moves, replans, .. } = chronicle;
    let key = part.key as i64;
    let stored: Option<u32> = connection
        .prepare_cached("SELECT moves FROM parts WHERE key = ?")?
        .query_row([key], |row| row.get(0))
        .optional()?;
    let has_grown = stored.is_none_or(|stored| *moves > stored || *moves == stored && has_ended);
    let [cards, enemy_cards] = decks.each_ref().map(|deck| deck.join(" "));
    if has_grown {
        connection
            .prepare_cached(
                "INSERT INTO parts (key, game, first_turn, moves, cards, enemy_cards, record)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                 ON CONFLICT DO UPDATE SET moves = ?4, enemy_cards = ?6, record = ?7",
            )?
            .execute(params![
                key,
                game,
                part.first_turn,
                moves,
                cards,
                enemy_cards,
                Packed::bytes(record)?
            ])?;
    }
    // The deck's whole list may be known only now, or have been known only then.
    let longer = "UPDATE parts SET cards = ?1 WHERE key = ?2 AND length(?1) > length(cards)";
    connection.execute(longer, params![cards, key])?;
    let mut insert = connection.prepare_cached(
        "INSERT OR IGNORE INTO replans (part, step, nth, game, turn, cause, why, card)
         SELECT id, ?, ?, game, ?, ?, ?, ? FROM parts WHERE key = ?",
    )?;
    let mut added = 0;
    for (nth, replan) in replans.chunk_by(|a, b| a.step == b.step).flat_map(|step| (0..).zip(step))
    {
        added += insert.execute(params![
            replan.step,
            nth,
            replan.turn,
            replan.cause,
            replan.why,
            replan.card,
            key
        ])?;
    }
    if added > 0 {
        connection
            .execute("UPDATE games SET replans = replans + ? WHERE id = ?", [added as i64, game])?;
    }
    Ok(has_grown)
}

fn save_weights(connection: &Connection, game: i64, chronicle: &Chronicle) -> Result<()> {
    let Some(evaluation) = chronicle.evaluation else { return Ok(()) };
    let file = Packed::bytes(&evaluation.to_string())?;
    connection.execute(
        "INSERT INTO weights (file) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM weights WHERE file = ?1)",
        [&file],
    )?;
    let link = "UPDATE games SET weights = (SELECT id FROM weights WHERE file = ?) WHERE id = ?";
    connection.execute(link, params![file, game]).map(drop)
}
