SELECT year(joined) AS cohort, CAST(date_trunc('month', placed) AS DATE) AS m, count(DISTINCT customer_id) AS buyers, max(datediff(placed, joined)) AS days
FROM orders JOIN customers USING (customer_id) GROUP BY 1, 2 ORDER BY 1, 2
