SELECT tag, count(*) AS orders, sum(amount) AS amount
FROM orders LATERAL VIEW explode(split(tags, ',')) AS tag GROUP BY tag ORDER BY tag
