SELECT sum(length(to_json(named_struct('id', order_id, 'status', status, 'tags', split(tags, ','))))) AS letters FROM orders
