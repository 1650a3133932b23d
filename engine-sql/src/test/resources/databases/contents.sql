CREATE SCHEMA shop COMMENT 'The shop';
CREATE TABLE shop.items (id INT PRIMARY KEY, name VARCHAR(9) DEFAULT 'none', price DECIMAL(9, 2) CHECK (price > 0));
INSERT INTO shop.items SELECT id, concat('item ', id), id + 0.5 FROM range(20);
CREATE TABLE types AS SELECT true AS flag, 1Y AS tiny, 2S AS small, 3L AS big, 0.5F AS single, 0.25D AS twice,
  CAST('12345678901234567890.5' AS DECIMAL(30, 1)) AS wide, 'Zürich' AS text, X'CAFE' AS bytes, DATE '2024-02-29' AS day,
  TIMESTAMP '2024-02-29 10:00:00Z' AS instant, TIMESTAMP_NTZ '2024-02-29 11:00:00' AS clock, array(1, NULL) AS list,
  map('a', 1) AS pairs, named_struct('x', 1) AS nested, parse_json('{"k":[1]}') AS loose;
CREATE TABLE gone AS SELECT 1 AS id;
CREATE TABLE loaded (id BIGINT, text STRING);
SET ansi = false;
SET time_zone = Asia/Tokyo;
CREATE VIEW lax AS SELECT 1 / 0 AS quotient, unix_seconds(TIMESTAMP '1970-01-02') AS seconds;
RESET;
CHECKPOINT;
DELETE FROM shop.items WHERE id = 0;
CHECKPOINT;
ALTER TABLE shop.items RENAME COLUMN name TO label;
UPDATE shop.items SET label = 'changed' WHERE id = 1;
INSERT INTO types SELECT * FROM types;
INSERT INTO loaded SELECT id, repeat('x', 200000) FROM range(40);
CREATE FUNCTION shop.priced(least INT DEFAULT 19) RETURNS TABLE RETURN SELECT id FROM shop.items WHERE price > least;
DROP TABLE gone
