-- Reserves ids for a script that has to know them before it inserts. It suits PostgreSQL, MySQL, MariaDB and H2.
-- Replace orders.id with your table and column, in lower case, and 1000 with the number of ids. Each stands twice.
-- Run it in the ledger's database, and use the ids only once it has committed.
--
-- It returns no row, and reserves nothing, unless a segment generator has fed the column. It also returns none during
-- a rolling takeover, with several sites, or while another tool's counter table is shared.
BEGIN;

UPDATE idgen_ledger SET mark = mark + 1000, version = version + 1
WHERE name LIKE 'segment:%' AND name = (SELECT counter FROM (
    SELECT MAX(SUBSTRING(note FROM POSITION('segment:' IN note))) AS counter FROM idgen_ledger
    WHERE name = 'column:orders.id' AND note LIKE '%segment:%' AND note NOT LIKE '%@%' AND NOT EXISTS (
        SELECT 1 FROM idgen_ledger WHERE name LIKE 'site:%' OR (name = 'ledger:shared-with' AND TRIM(note) > ''))
) AS fed);

SELECT mark - 1000 + 1 AS first_id, mark AS last_id FROM idgen_ledger
WHERE name LIKE 'segment:%' AND name = (SELECT counter FROM (
    SELECT MAX(SUBSTRING(note FROM POSITION('segment:' IN note))) AS counter FROM idgen_ledger
    WHERE name = 'column:orders.id' AND note LIKE '%segment:%' AND note NOT LIKE '%@%' AND NOT EXISTS (
        SELECT 1 FROM idgen_ledger WHERE name LIKE 'site:%' OR (name = 'ledger:shared-with' AND TRIM(note) > ''))
) AS fed);

COMMIT;
