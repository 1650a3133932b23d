SELECT array_join(array_sort(array_distinct(split(tags, ','))), '+') AS mix, count(*) AS orders
FROM orders GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20
