-- Narrow, so that listing and counting read little. No table has a player's name.
CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    date        INTEGER NOT NULL,  -- when it ended, in seconds since 1970
    mode        TEXT NOT NULL,
    player      TEXT NOT NULL,     -- bot, coached or log
    class       TEXT NOT NULL,
    deck        TEXT NOT NULL,
    opponent    TEXT NOT NULL,
    went_first  INTEGER NOT NULL,
    result      TEXT,              -- won, lost or tied
    turns       INTEGER NOT NULL,
    nodes       INTEGER,
    seed        INTEGER,
    game_seed   INTEGER,           -- the log's GAME_SEED
    replans     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_by_date ON games (date);
CREATE INDEX games_by_seed ON games (game_seed);

-- One for each CREATE_GAME: a game has one more after each reconnect.
CREATE TABLE parts (
    id          INTEGER PRIMARY KEY,
    key         INTEGER NOT NULL UNIQUE,
    game        INTEGER NOT NULL REFERENCES games,
    first_turn  INTEGER NOT NULL,
    moves       INTEGER NOT NULL,
    cards       TEXT NOT NULL,     -- card ids, with spaces between
    enemy_cards TEXT NOT NULL,
    record      BLOB NOT NULL      -- HSG, compressed with zlib
) STRICT;
CREATE INDEX parts_by_game ON parts (game);

CREATE TABLE replans (
    part        INTEGER NOT NULL REFERENCES parts,
    step        INTEGER NOT NULL,  -- how many of the part's moves came before it
    nth         INTEGER NOT NULL,  -- among those at that step
    game        INTEGER NOT NULL REFERENCES games,
    turn        INTEGER NOT NULL,
    cause       TEXT NOT NULL,
    why         TEXT NOT NULL,
    card        TEXT,
    PRIMARY KEY (part, step, nth)
) STRICT, WITHOUT ROWID;
CREATE INDEX broken_predictions ON replans (card, cause, game)
    WHERE cause IN ('misprediction', 'unmodelled');
