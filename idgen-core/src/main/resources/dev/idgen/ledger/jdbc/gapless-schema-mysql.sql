CREATE TABLE idgen_gapless (
    name        VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
    last_number BIGINT       NOT NULL
) ENGINE = InnoDB;
