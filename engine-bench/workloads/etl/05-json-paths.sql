SELECT get_json_object(body, '$.device.os') AS os, count(*) AS messages, sum(CAST(get_json_object(body, '$.total') AS INT)) AS total
FROM (SELECT replace(body, '~', '"') AS body FROM messages) GROUP BY 1 ORDER BY 1
