CREATE TABLE IF NOT EXISTS orders (
    id          TEXT PRIMARY KEY,
    customer    TEXT NOT NULL,
    item        TEXT NOT NULL,
    total_cents INTEGER NOT NULL,
    carrier     TEXT NOT NULL
) STRICT;

CREATE TABLE IF NOT EXISTS refunds (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    call     TEXT NOT NULL UNIQUE,
    order_id TEXT NOT NULL REFERENCES orders,
    cents    INTEGER NOT NULL
) STRICT;

INSERT OR IGNORE INTO orders VALUES
    ('4471', 'C-1042', 'Cast-iron teapot', 4999, 'Delivered: left at the front door, no signature'),
    ('4472', 'C-1042', 'Green tea sampler', 1850, 'In transit'),
    ('5120', 'C-2208', 'Burr coffee grinder', 12900, 'Delivered: signed for'),
    ('5388', 'C-3317', 'Four stoneware mugs', 6400, 'Delivered: parcel damaged'),
    ('6015', 'C-4650', 'Gooseneck kettle', 8925, 'Lost in transit');
