SELECT count(*) AS products, sum(paid) AS paid, sum(shipped) AS shipped, max(returned) AS returned
FROM (SELECT product_id, status, amount FROM orders) PIVOT (sum(amount) FOR status IN ('paid', 'shipped', 'returned'))
