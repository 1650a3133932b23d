SELECT field, count(*) AS filled, sum(length(content)) AS letters
FROM (SELECT email, name, phone, region FROM customers) UNPIVOT (content FOR field IN (email, name, phone, region))
GROUP BY field ORDER BY field
