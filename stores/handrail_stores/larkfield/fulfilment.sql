-- Sample data for the fulfilment database. day(-3) is 3 days before it is loaded.

INSERT INTO warehouses (name, transit_days) VALUES ('Columbus', 1), ('Dallas', 2), ('Reno', 4);

INSERT INTO stock (warehouse, item, units) VALUES
    ('Columbus', 'stoneware dinner set', 0), ('Dallas', 'stoneware dinner set', 6), ('Reno', 'stoneware dinner set', 14),
    ('Columbus', 'linen duvet cover', 9), ('Columbus', 'oak side table', 3), ('Dallas', 'wool rug', 4),
    ('Reno', 'reading chair', 2), ('Columbus', 'brass floor lamp', 0), ('Columbus', 'cast iron pot', 11),
    ('Dallas', 'wall mirror', 5), ('Columbus', 'bath towel set', 20), ('Reno', 'walnut shelf', 7);

INSERT INTO shipments (number, email, item, price, shipping, wave, promised) VALUES
    ('LH-20417', 'maya@example.com', 'stoneware dinner set', '279.00', '9.95', 'W-0929-B', day(-3)),
    ('LH-20398', 'noor@example.com', 'linen duvet cover', '129.00', '7.95', 'W-0928-A', day(-1)),
    ('LH-20421', 'theo@example.com', 'oak side table', '149.00', '12.95', 'W-0929-B', day(-3)),
    ('LH-20422', 'ines@example.com', 'wool rug', '420.00', '19.95', 'W-0929-B', day(-3)),
    ('LH-20423', 'omar@example.com', 'reading chair', '640.00', '29.95', 'W-0929-B', day(-3)),
    ('LH-20424', 'june@example.com', 'brass floor lamp', '189.00', '14.95', 'W-0929-B', day(-3)),
    ('LH-20405', 'ravi@example.com', 'cast iron pot', '84.50', '8.95', 'W-0928-C', day(-2)),
    ('LH-20371', 'cleo@example.com', 'wall mirror', '165.00', '14.95', 'W-0925-A', day(-4)),
    ('LH-20366', 'hugo@example.com', 'bath towel set', '68.00', '6.95', 'W-0925-A', day(-2)),
    ('LH-20380', 'wren@example.com', 'walnut shelf', '210.00', '16.95', 'W-0926-A', day(-2)),
    ('LH-20352', 'bea@example.com', 'cast iron pot', '84.50', '8.95', 'W-0924-A', day(-5)),
    ('LH-20355', 'kofi@example.com', 'wall mirror', '165.00', '14.95', 'W-0924-A', day(-5)),
    ('LH-20440', 'bea@example.com', 'bath towel set', '68.00', '6.95', 'W-1003-A', day(3)),
    ('LH-20310', 'kofi@example.com', 'linen duvet cover', '129.00', '7.95', 'W-0920-B', day(-9));

-- Each parcel's scans are in the order in which they happened.
INSERT INTO scans (number, day, source, kind, detail) VALUES
    ('LH-20417', day(-6), 'warehouse', 'packed', ''),
    ('LH-20417', day(-6), 'carrier', 'label-printed', ''),
    ('LH-20417', day(-6), 'warehouse', 'held', 'a failed weight check'),
    ('LH-20398', day(-4), 'warehouse', 'packed', ''),
    ('LH-20398', day(-4), 'carrier', 'picked-up', ''),
    ('LH-20398', day(-1), 'carrier', 'delayed', 'snow'),
    ('LH-20421', day(-6), 'warehouse', 'held', 'a failed weight check'),
    ('LH-20422', day(-6), 'warehouse', 'held', 'a failed weight check'),
    ('LH-20423', day(-6), 'warehouse', 'held', 'a failed weight check'),
    ('LH-20424', day(-6), 'warehouse', 'held', 'a failed weight check'),
    ('LH-20405', day(-5), 'warehouse', 'packed', ''),
    ('LH-20405', day(-5), 'carrier', 'picked-up', ''),
    ('LH-20405', day(-4), 'warehouse', 'held', 'a torn box'),
    ('LH-20371', day(-9), 'carrier', 'picked-up', ''),
    ('LH-20371', day(-7), 'carrier', 'in-transit', ''),
    ('LH-20366', day(-6), 'carrier', 'picked-up', ''),
    ('LH-20366', day(-1), 'carrier', 'delayed', 'a missed connection'),
    ('LH-20380', day(-6), 'carrier', 'picked-up', ''),
    ('LH-20380', day(-1), 'carrier', 'lost', ''),
    ('LH-20352', day(-8), 'carrier', 'picked-up', ''),
    ('LH-20352', day(-5), 'carrier', 'wrong-address', ''),
    ('LH-20355', day(-8), 'carrier', 'picked-up', ''),
    ('LH-20355', day(-5), 'carrier', 'refused', ''),
    ('LH-20440', day(-1), 'carrier', 'picked-up', ''),
    ('LH-20310', day(-12), 'carrier', 'picked-up', ''),
    ('LH-20310', day(-9), 'carrier', 'delivered', '');
