SELECT decile, count(*) AS customers, sum(spent) AS spent
FROM (SELECT spent, ntile(10) OVER (ORDER BY spent) AS decile FROM (SELECT sum(amount) AS spent FROM orders GROUP BY customer_id))
GROUP BY decile ORDER BY decile
