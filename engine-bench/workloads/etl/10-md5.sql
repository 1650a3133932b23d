SELECT min(md5(concat_ws('|', order_id, customer_id, status, tags))) AS least FROM orders
