SELECT month(d) AS m, count(*) AS days, sum(price) AS price
FROM (SELECT price, explode(sequence(CAST(valid_from AS DATE), CAST(valid_to AS DATE))) AS d FROM prices WHERE product_id < 8000) GROUP BY 1 ORDER BY 1
