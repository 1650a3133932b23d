CREATE TABLE t (k int, x int, s string, d date, m map<string, int>, f double, n decimal(10, 2));
INSERT INTO t VALUES
    (1, 2, 'b', DATE '2024-01-31', map('b', 1, 'a', 2), 0.0, 1.25),
    (1, 0, 'a', DATE '2024-02-29', map('a', 2, 'b', 1), -0.0D, 2.5),
    (2, NULL, NULL, NULL, NULL, NULL, NULL),
    (1, 5, NULL, DATE '2024-03-01', map(), 1.5, 7),
    (2, 6, 'b', DATE '2025-01-01', map('c', 3), 1.5, 7);

-- Keys
SELECT count(*) FROM t GROUP BY 1 + 1, 'a';
SELECT 7 AS seven, count(*) FROM t WHERE k > 5 GROUP BY seven;
SELECT 1 FROM t HAVING true;
SELECT 1 FROM t WHERE k > 5 HAVING count(*) = 0;
SELECT 1 FROM (SELECT sum(x) FROM t);
SELECT count(*) FROM (SELECT sum(x) s FROM t) WHERE s > 0;
SELECT m, array(f), count(*), count(DISTINCT m), count(DISTINCT array(f)) FROM t GROUP BY m, array(f);
SELECT k, sum(x) FROM t GROUP BY k HAVING max(x) > 5 ORDER BY min(x);
SELECT k, transform(array(1, 2), e -> e + sum(x) + k) FROM t GROUP BY k;
SELECT k, sum((SELECT max(u.x) FROM t u WHERE u.k = t.k)) FROM t GROUP BY k;
SELECT (SELECT max(u.x) FROM t u WHERE u.k = t.k) AS top, count(*) FROM t GROUP BY top;
SELECT k FROM t GROUP BY k HAVING EXISTS (SELECT 1 FROM range(6) WHERE id = max(x));

-- Grouping sets
SELECT k, s, grouping(s), grouping_id(), sum(k) FROM t GROUP BY CUBE (k, s) HAVING grouping(k) = 0;
SELECT k, s, grouping_id(), count(*) FROM t GROUP BY k, s GROUPING SETS ((s), (s), ());
SELECT a, b, grouping_id(), count(*) FROM (SELECT k a, k b FROM t) GROUP BY ROLLUP (a, b);
SELECT 'c' AS c, k + 1, count(*) FROM t GROUP BY ROLLUP (c, k + 1);
SELECT count(*) FROM t GROUP BY GROUPING SETS ((), ());
SELECT count(*) FROM t WHERE k > 5 GROUP BY GROUPING SETS (());
SELECT count(*) FROM t WHERE k > 5 GROUP BY GROUPING SETS ((), ());
SELECT k, count(*) FROM t WHERE k > 5 GROUP BY ROLLUP (k);

-- Calls
SELECT percentile_approx(n, array(0.1, 0.9), 7), percentile_approx(d, 0.5), histogram_numeric(d, 2), histogram_numeric(n, 2) FROM t;
SELECT median(d - DATE '2024-01-01'), percentile(n, array(0.5), k), percentile_disc(0.3) WITHIN GROUP (ORDER BY n DESC) FROM t;
SELECT mode(k + x), mode() WITHIN GROUP (ORDER BY x DESC), max_by(s, x, 2), approx_count_distinct(x, 0.01), approx_count_distinct(k, 0.39) FROM t;
SELECT regr_avgx(x, n), regr_count(x, n), try_avg(n), count_if(x > 1), sum(DISTINCT n) FILTER (WHERE k = 2), sum(NULL), max(NULL) FROM t;
SELECT listagg(DISTINCT x, ',') WITHIN GROUP (ORDER BY x DESC), count(DISTINCT s) FROM t;
SELECT k, listagg(x) WITHIN GROUP (ORDER BY s DESC NULLS FIRST, x), listagg(DISTINCT s) WITHIN GROUP (ORDER BY s) FILTER (WHERE x > 5) FROM t GROUP BY k;
SELECT sum(10 DIV x) FILTER (WHERE x <> 0), count(DISTINCT 10 DIV x) FILTER (WHERE x > 0), count(DISTINCT s) FROM t;

-- Sorted input
SELECT k, collect_list(s), collect_list(m) RESPECT NULLS, first(s), last(s), first(s, true), last(x) IGNORE NULLS, listagg(s, '-') FROM (SELECT * FROM t ORDER BY x DESC) GROUP BY k;
SELECT collect_list(s), listagg(CAST(s AS binary), X'00'), first(10 DIV x, true) FILTER (WHERE x < 5 AND x <> 0) FROM (SELECT s, x FROM t ORDER BY d DESC LIMIT 4);
SELECT k % 2, collect_list(x) FROM (SELECT k, x FROM t ORDER BY -x) WHERE x > 0 GROUP BY ROLLUP (k % 2);
SELECT listagg(s), collect_list(s), first(s) FROM (SELECT * FROM t WHERE k > 5 ORDER BY x);
SELECT id % 300, collect_list(id) FROM (SELECT id FROM range(900) ORDER BY id DESC) GROUP BY 1;

-- Windows
SELECT x, sum(10 DIV x) FILTER (WHERE x <> 0) OVER (), collect_list(x) RESPECT NULLS OVER (ORDER BY x DESC NULLS FIRST) FROM t;
SELECT d, count(*) OVER (ORDER BY d RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND CURRENT ROW), count(*) OVER (ORDER BY d DESC RANGE BETWEEN 1 PRECEDING AND 40 FOLLOWING) FROM t;
SELECT d, count(*) OVER (ORDER BY CAST(d AS timestamp) RANGE INTERVAL '1 2' DAY TO HOUR PRECEDING), sum(n) OVER (ORDER BY n RANGE BETWEEN -1.25 PRECEDING AND UNBOUNDED FOLLOWING) FROM t;
SELECT x, count(*) OVER (ORDER BY f RANGE BETWEEN 1.5D PRECEDING AND 1.5D FOLLOWING), count(*) OVER (ORDER BY x RANGE BETWEEN 1Y PRECEDING AND 1Y FOLLOWING) FROM t;
SELECT d, count(*) OVER (ORDER BY CAST(d AS timestamp) RANGE make_interval(0, 1, 0, -1, 0, 0, 1.5) PRECEDING) FROM t;
SELECT x, lag(s, -1, 'none') IGNORE NULLS OVER w, lead(m) OVER w, nth_value(s, 2) IGNORE NULLS OVER (ORDER BY x ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING), sum(x) OVER (ORDER BY x ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM t WINDOW w AS (ORDER BY x);
SELECT k, rank() OVER (ORDER BY sum(x) DESC), sum(sum(x)) OVER () FROM t GROUP BY k HAVING count(*) > 1;
SELECT k, x FROM t QUALIFY row_number() OVER (PARTITION BY k ORDER BY x DESC) = 1;
SELECT x, sum((SELECT max(k) FROM t)) OVER (PARTITION BY 1 ORDER BY x) FROM t;
SELECT k, top FROM t, LATERAL (SELECT max(u.x + t.k) OVER () AS top FROM t u WHERE u.k = t.k);
SELECT k FROM t EXCEPT ALL SELECT 1;

-- Generators and pivots
SELECT x, posexplode_outer(m) FROM t;
SELECT x, a, b, j FROM t LATERAL VIEW stack(2, k, array(1), x, array(x)) g AS a, b LATERAL VIEW json_tuple('{"b":1}', s) h AS j;
SELECT inline_outer(IF(x > 2, array(named_struct('a', x, 'A', s), NULL), NULL)) FROM t;
SELECT x, v FROM t LEFT JOIN LATERAL explode(array(k, x)) g(v) ON v > 2;
SELECT x, g.* FROM t, LATERAL (SELECT explode(m)) g;
SELECT x, g.* FROM t, LATERAL (SELECT explode_outer(m)) g;
SELECT explode((SELECT array(min(x), max(x)) FROM t));
SELECT explode(array(min(x), max(x))) FROM t GROUP BY k;
SELECT * FROM UNNEST(array(1, 2), array('a')) WITH ORDINALITY;
SELECT explode(array(x, k)) FROM (SELECT * FROM t ORDER BY x DESC) LIMIT 3;
SELECT * FROM (SELECT k, s, x FROM t) PIVOT (count(x), sum(x) FOR s IN ('a', 'b', NULL));
SELECT * FROM (SELECT s, k, x FROM t) UNPIVOT (v FOR c IN (k, x));
