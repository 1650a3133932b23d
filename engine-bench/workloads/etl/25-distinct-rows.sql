SELECT count(*) AS different, max(url) AS url FROM (SELECT DISTINCT kind, url FROM clicks)
