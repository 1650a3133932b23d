SELECT count(known) AS known, sum(known) AS dwell
FROM (SELECT last_value(dwell) IGNORE NULLS OVER (PARTITION BY customer_id ORDER BY click_id) AS known FROM clicks)
