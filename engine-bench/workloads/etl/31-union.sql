SELECT count(*) AS days FROM (
  SELECT customer_id, CAST(placed AS DATE) FROM orders UNION SELECT customer_id, CAST(seen AS DATE) FROM clicks)
