SELECT count(*) AS customers, sum(length(trail)) AS letters, max(trail) AS trail
FROM (SELECT listagg(status, '>') WITHIN GROUP (ORDER BY order_id) AS trail FROM orders GROUP BY customer_id)
