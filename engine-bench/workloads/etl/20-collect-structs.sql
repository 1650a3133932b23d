SELECT history[0].status AS first_status, count(*) AS customers
FROM (SELECT sort_array(collect_list(struct(placed, order_id, status))) AS history FROM orders GROUP BY customer_id) GROUP BY 1 ORDER BY 1
