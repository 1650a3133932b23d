SELECT status, count(*) AS customers, sum(amount) AS amount, max(tags) AS tags
FROM (SELECT *, row_number() OVER (PARTITION BY customer_id ORDER BY placed DESC, order_id) AS n FROM orders) WHERE n = 1
GROUP BY status ORDER BY status
