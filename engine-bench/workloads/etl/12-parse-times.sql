SELECT month(to_timestamp(shipped, 'dd/MM/yyyy HH:mm:ss')) AS m, count(*) AS orders FROM orders GROUP BY 1 ORDER BY 1
