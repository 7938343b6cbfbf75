-- The evaluations that games were played by, other than the shipped one.
CREATE TABLE weights (
    id          INTEGER PRIMARY KEY,
    file        BLOB NOT NULL      -- as `tune` writes it, compressed with zlib
) STRICT;
ALTER TABLE games ADD COLUMN weights INTEGER REFERENCES weights;
