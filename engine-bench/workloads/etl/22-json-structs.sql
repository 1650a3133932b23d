SELECT m.device.version AS version, sum(m.items[1]) AS items, sum(m.total) AS total
FROM (SELECT from_json(replace(body, '~', '"'), 'device STRUCT<version: INT>, items ARRAY<INT>, total INT') AS m FROM messages) GROUP BY 1 ORDER BY 1
