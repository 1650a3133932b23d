SELECT array_join(sort_array(kinds), ',') AS kinds, count(*) AS customers
FROM (SELECT collect_set(kind) AS kinds FROM clicks GROUP BY customer_id) GROUP BY 1 ORDER BY 1
