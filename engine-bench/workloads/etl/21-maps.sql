SELECT str_to_map(substring_index(url, '?', -1), '&', '=')['page'] AS page, count(*) AS clicks
FROM clicks WHERE kind = 'view' GROUP BY 1 ORDER BY 1
