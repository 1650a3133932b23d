SELECT weekofyear(placed) AS week, count(*) AS orders, max(last_day(add_months(placed, 3))) AS due, sum(hour(placed) + dayofweek(placed)) AS clock
FROM orders GROUP BY 1 ORDER BY 1
