SELECT count(*) AS customers, sum(p[0]) AS middle, sum(p[1]) AS high
FROM (SELECT percentile(dwell, array(0.5, 0.95)) AS p FROM clicks GROUP BY customer_id)
