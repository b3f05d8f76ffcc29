-- The log as it is loaded. The schema `log` is internal: the documented tables are in schema.sql.
CREATE SCHEMA log;

CREATE TABLE log.incoming (topic VARCHAR, body JSON);

-- Every version of every action. A row with no verb takes its action out.
CREATE TABLE log.revisions (
    version BIGINT, n BIGINT, place BIGINT[], verb VARCHAR, line VARCHAR, text VARCHAR,
    why VARCHAR, secret BOOLEAN, kept BOOLEAN
);

CREATE TABLE log.revised_facts (version BIGINT, n BIGINT, seq INTEGER, fact VARCHAR, who VARCHAR, data JSON);

-- The ancestry of the present version.
CREATE TABLE log.live (version BIGINT);

-- The story as corrected: each action's newest live revision, numbered in story order.
CREATE VIEW log.story AS
SELECT row_number() OVER (ORDER BY place) AS step, * EXCLUDE (place)
FROM (
    SELECT * FROM log.revisions JOIN log.live USING (version)
    QUALIFY version = max(version) OVER (PARTITION BY n)
)
WHERE verb IS NOT NULL;

CREATE VIEW log.facts AS
SELECT step, n, seq, [step, seq] AS moment, fact, who, data
FROM log.story JOIN log.revised_facts USING (version, n);
