SELECT max(recent) AS recent, sum(running) AS running
FROM (SELECT avg(quantity) OVER (PARTITION BY product_id ORDER BY placed, order_id ROWS 6 PRECEDING) AS recent,
             sum(amount) OVER (PARTITION BY product_id ORDER BY placed, order_id) AS running FROM orders)
