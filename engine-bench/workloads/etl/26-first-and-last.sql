SELECT opening, closing, count(*) AS customers
FROM (SELECT min_by(kind, click_id) AS opening, max_by(kind, click_id) AS closing FROM clicks GROUP BY customer_id)
GROUP BY 1, 2 ORDER BY 1, 2
