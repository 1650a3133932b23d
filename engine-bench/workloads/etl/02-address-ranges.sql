SELECT region, count(*) AS clicks
FROM clicks LEFT JOIN networks ON address BETWEEN first_address AND last_address
WHERE kind = 'buy'
GROUP BY region ORDER BY region
