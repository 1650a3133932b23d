SELECT count(*) AS pairs, count(DISTINCT product_id) AS products
FROM prices JOIN campaigns ON starts < valid_to AND ends > valid_from
WHERE product_id < 2000
