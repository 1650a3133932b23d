SELECT sum(aggregate(transform(filter(split(tags, ','), t -> t <> 'red'), t -> length(t)), 0, (a, b) -> a + b)) AS letters FROM orders
