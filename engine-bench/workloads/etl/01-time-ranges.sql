SELECT campaign_id % 10 AS team, count(*) AS clicks, sum(dwell) AS dwell
FROM clicks JOIN campaigns ON seen >= starts AND seen < ends
GROUP BY 1 ORDER BY 1
