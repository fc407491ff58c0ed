-- A file of rooms in format version 1. The teacher's key is 32 times "a", and phone n's token
-- 32 times n.
PRAGMA user_version = 1;
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teacher TEXT NOT NULL UNIQUE,
    code TEXT NOT NULL UNIQUE,
    pass TEXT NOT NULL,
    address TEXT NOT NULL,
    expires REAL NOT NULL,
    experiment INTEGER NOT NULL DEFAULT 0,
    poll TEXT
);
CREATE TABLE phones (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    token TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (room, token),
    UNIQUE (room, number)
);
CREATE TABLE rounds (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    d INTEGER NOT NULL,
    epsilon REAL NOT NULL,
    delta REAL NOT NULL,
    truth TEXT NOT NULL,
    slide TEXT,
    middle TEXT NOT NULL,
    way TEXT NOT NULL DEFAULT 'raw',
    certificate INTEGER,
    draws INTEGER NOT NULL DEFAULT 0,
    revealed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (room, number)
);
CREATE TABLE labs (
    arrival INTEGER PRIMARY KEY,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round INTEGER NOT NULL,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    tosses INTEGER NOT NULL,
    heads TEXT NOT NULL,
    longer_tosses INTEGER NOT NULL,
    longer_heads TEXT NOT NULL,
    history TEXT,
    UNIQUE (room, round, name)
);
CREATE TABLE votes (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    poll TEXT NOT NULL,
    phone INTEGER NOT NULL,
    option INTEGER NOT NULL,
    PRIMARY KEY (room, poll, phone)
);
INSERT INTO rooms VALUES (1, '3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547', 'BCDFG', '0123456789', '', 1e11, 1,
    '{"id": "p", "question": "<p>How many?</p>", "options": ["Two", "Three"], "closed": true, "right": [1]}');
INSERT INTO phones VALUES
    (1, '8a83665f3798727f14f92ad0e6c99fdab08ee731d6cd644c131223fd2f4fed2a', 1),
    (1, '0d6ba19b62531ccb0deb8804313eca283c69560f66f1b7b8a2c1592ae8c35c6b', 2);
INSERT INTO rounds VALUES
    (1, 1, 2, 0.1, 0.05, '[0.45, 0.5]', '[-0.05, 0.0]', '[0.452, 0.497]', 'certificate', 9, 1, 1),
    (1, 2, 1, 0.3, 0.25, '[0.3]', NULL, '[0.31]', 'bricks', NULL, 0, 0);
INSERT INTO labs VALUES
    (1, 1, 1, '1', 'phone', 0, 3506, '[1580, 1741]', 925704, '[416501, 462733]',
        '{"tosses": [1, 3506], "heads": [[0, 1], [1580, 1741]]}'),
    (2, 1, 1, '2', 'typed', 1, 20, '[3, 20]', 20, '[3, 20]', NULL),
    (3, 1, 1, 'S1', 'simulated', 0, 3506, '[1602, 1760]', 925704, '[416890, 463012]', NULL),
    (4, 1, 2, '1', 'typed', 0, 48, '[12]', 48, '[12]', NULL);
INSERT INTO votes VALUES (1, 'p', 1, 1);
