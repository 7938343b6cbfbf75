CREATE TABLE misplays (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    date        INTEGER NOT NULL,
    category    TEXT NOT NULL,
    comment     TEXT NOT NULL,
    plan        TEXT NOT NULL,     -- in plain words
    game        INTEGER REFERENCES games,
    report      BLOB NOT NULL      -- the exported file, compressed with zlib
) STRICT;
