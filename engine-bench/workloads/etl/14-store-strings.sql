CREATE OR REPLACE TABLE labels AS
SELECT order_id, upper(status) || '-' || customer_id AS label, replace(tags, ',', ' ') AS words, substr(shipped, 1, 10) AS day FROM orders
