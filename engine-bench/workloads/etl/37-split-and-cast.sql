SELECT split_part(line, ' ', 4) AS verb, sum(try_cast(split_part(line, ' ', 7) AS BIGINT)) AS bytes, count(try_cast(split_part(line, ' ', 5) AS INT)) AS numbers,
       count(try_cast(split_part(line, ' ', 3) AS DATE)) AS dates
FROM messages GROUP BY 1 ORDER BY 1
