WITH gaps AS (
  SELECT customer_id, click_id, seen,
         CASE WHEN seen <= lag(seen) OVER (PARTITION BY customer_id ORDER BY seen, click_id) + INTERVAL 30 MINUTE THEN 0 ELSE 1 END AS opens
  FROM clicks WHERE customer_id IS NOT NULL),
numbered AS (SELECT customer_id, sum(opens) OVER (PARTITION BY customer_id ORDER BY seen, click_id) AS visit FROM gaps)
SELECT clicks, count(*) AS visits FROM (SELECT count(*) AS clicks FROM numbered GROUP BY customer_id, visit) GROUP BY clicks ORDER BY clicks
