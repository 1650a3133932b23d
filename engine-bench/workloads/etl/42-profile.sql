SELECT status, count(DISTINCT customer_id) AS customers, count(DISTINCT tags) AS mixes, stddev(amount) AS spread, count_if(quantity > 5) AS bulk
FROM orders GROUP BY status ORDER BY status
