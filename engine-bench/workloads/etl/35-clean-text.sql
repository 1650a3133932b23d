SELECT count(DISTINCT lower(regexp_replace(trim(name), ' +', ' '))) AS names, max(lpad(regexp_replace(phone, '[^0-9]', ''), 15, '0')) AS phone,
       max(translate(email, '.@', '__')) AS login
FROM customers
