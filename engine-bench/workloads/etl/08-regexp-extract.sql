SELECT regexp_extract(url, 'src=([A-Za-z]+)', 1) AS source, count(*) AS clicks, max(regexp_extract(url, '/p/([0-9]+)', 1)) AS product
FROM clicks GROUP BY 1 ORDER BY 1
