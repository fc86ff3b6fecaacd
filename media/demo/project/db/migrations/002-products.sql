create table products (id text primary key);
