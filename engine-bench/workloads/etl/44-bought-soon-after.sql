SELECT kind, count(*) AS clicks FROM clicks c
WHERE EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.customer_id AND placed BETWEEN seen AND seen + INTERVAL 7 DAY)
GROUP BY kind ORDER BY kind
