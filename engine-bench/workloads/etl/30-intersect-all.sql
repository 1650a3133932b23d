SELECT count(*) AS both_ways FROM (
  SELECT customer_id, month(placed) FROM orders INTERSECT ALL SELECT customer_id, month(seen) FROM clicks)
