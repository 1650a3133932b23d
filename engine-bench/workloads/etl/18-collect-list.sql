SELECT size(products) AS n, count(*) AS customers, sum(array_max(products)) AS highest
FROM (SELECT collect_list(product_id) AS products FROM orders GROUP BY customer_id) GROUP BY 1 ORDER BY 1
