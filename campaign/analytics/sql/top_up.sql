-- Move a batch of events from log.incoming into the tables of revisions.
CREATE TEMP TABLE arrived AS
SELECT
    (body->>'$.event.n')::BIGINT AS version,
    unnest(CASE topic WHEN 'action.v1' THEN [body->'$.event.action'] ELSE body->'$.event.revised[*]' END) AS action
FROM log.incoming;

INSERT INTO log.revisions
SELECT
    version,
    (action->>'n')::BIGINT,
    -- An inserted action sorts just before the one whose place its own begins with.
    coalesce((action->'before')::BIGINT[], []) || [(action->>'n')::BIGINT, 9223372036854775807],
    action->>'$.command.verb',
    action->>'line',
    array_to_string(action->>'$.lines[*]', '; '),
    action->>'$.command.why',
    coalesce((action->>'$.command.secret')::BOOLEAN, false),
    coalesce((action->>'kept')::BOOLEAN, false)
FROM arrived;

INSERT INTO log.revisions (version, n)
SELECT (body->>'$.event.n')::BIGINT, unnest((body->'$.event.removed')::BIGINT[]) FROM log.incoming;

INSERT INTO log.revised_facts
SELECT version, n, seq, data->>'fact', data->>'who', data
FROM (
    SELECT version, n, unnest(facts) AS data, generate_subscripts(facts, 1) AS seq
    FROM (SELECT version, (action->>'n')::BIGINT AS n, action->'$.facts[*]' AS facts FROM arrived)
);

DROP TABLE arrived;
DELETE FROM log.incoming;
