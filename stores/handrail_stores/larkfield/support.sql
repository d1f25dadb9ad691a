-- Sample data for the support database. day(-52) is 52 days before it is loaded.

INSERT INTO customers (email, tier) VALUES
    ('maya@example.com', 'plus'),
    ('noor@example.com', 'standard'),
    ('theo@example.com', 'standard'),
    ('ines@example.com', 'premier'),
    ('omar@example.com', 'premier'),
    ('june@example.com', 'plus'),
    ('ravi@example.com', 'standard'),
    ('cleo@example.com', 'plus'),
    ('hugo@example.com', 'standard'),
    ('wren@example.com', 'premier'),
    ('bea@example.com', 'standard'),
    ('kofi@example.com', 'standard');

INSERT INTO orders (number, email) VALUES
    ('LH-20417', 'maya@example.com'),
    ('LH-20398', 'noor@example.com'),
    ('LH-20421', 'theo@example.com'),
    ('LH-20422', 'ines@example.com'),
    ('LH-20423', 'omar@example.com'),
    ('LH-20424', 'june@example.com'),
    ('LH-20405', 'ravi@example.com'),
    ('LH-20371', 'cleo@example.com'),
    ('LH-20366', 'hugo@example.com'),
    ('LH-20380', 'wren@example.com'),
    ('LH-20352', 'bea@example.com'),
    ('LH-20355', 'kofi@example.com'),
    ('LH-20440', 'bea@example.com'),
    ('LH-20310', 'kofi@example.com');

INSERT INTO late_deliveries (order_id, email, day) VALUES
    ('LH-19288', 'maya@example.com', day(-52)),
    ('LH-18730', 'omar@example.com', day(-100)),
    ('LH-18102', 'june@example.com', day(-121)),
    ('LH-19811', 'hugo@example.com', day(-30));

INSERT INTO actions (key, order_id, email, tool, detail, day) VALUES
    ('sample-1', 'LH-19288', 'maya@example.com', 'give-goodwill', '15.00', day(-52)),
    ('sample-2', 'LH-19811', 'hugo@example.com', 'give-goodwill', '10.00', day(-30));
