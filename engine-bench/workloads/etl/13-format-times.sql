SELECT date_format(seen, 'yyyy-MM') AS m, max(date_format(seen, 'yyyy-MM-dd HH:mm:ss')) AS latest FROM clicks GROUP BY 1 ORDER BY 1
