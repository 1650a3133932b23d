SELECT status, count(*) AS orders, sum(quantity * price) AS listed
FROM orders o JOIN prices p ON o.product_id = p.product_id AND placed >= valid_from AND placed < valid_to
GROUP BY status ORDER BY status
