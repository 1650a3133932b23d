SELECT regexp_extract(line, '^(\\S+) - \\[([^\\]]+)\\] (GET|POST) (\\S+) (\\d{3}) (\\d+)$', 5) AS status, count(*) AS requests
FROM messages WHERE line RLIKE '(GET|POST) /p/\\d+ [45]' GROUP BY 1 ORDER BY 1
