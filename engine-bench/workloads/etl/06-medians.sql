SELECT kind, median(dwell) AS middle FROM clicks GROUP BY kind ORDER BY kind
