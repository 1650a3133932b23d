SELECT min(sha2(concat_ws('|', order_id, customer_id, status, tags), 256)) AS least FROM orders
