CREATE TABLE idgen_gapless (
    name        VARCHAR(255) NOT NULL PRIMARY KEY,
    last_number BIGINT       NOT NULL
);
