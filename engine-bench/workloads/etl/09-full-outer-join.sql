SELECT count(*) AS people, count(a.email) AS customers, count(b.email) AS contacts, sum(score) AS score, max(coalesce(a.email, b.email)) AS email
FROM customers a FULL JOIN contacts b ON a.email = b.email
