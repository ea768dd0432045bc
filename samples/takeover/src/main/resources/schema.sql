CREATE TABLE customer (id BIGINT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(255));
INSERT INTO customer (name) VALUES ('first'), ('second'), ('third');
