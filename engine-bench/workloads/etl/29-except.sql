SELECT count(*) AS changed FROM (SELECT email, region FROM contacts EXCEPT SELECT email, region FROM customers)
